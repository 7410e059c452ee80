<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="lagoon" tilewidth="16" tileheight="16" tilecount="320" columns="32">
 <image source="lagoon.png" width="512" height="160"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="220"/>
   <frame tileid="1" duration="220"/>
   <frame tileid="2" duration="220"/>
   <frame tileid="3" duration="220"/>
  </animation>
 </tile>
 <tile id="4">
  <animation>
   <frame tileid="4" duration="220"/>
   <frame tileid="5" duration="220"/>
   <frame tileid="6" duration="220"/>
   <frame tileid="7" duration="220"/>
  </animation>
 </tile>
 <tile id="8">
  <animation>
   <frame tileid="8" duration="220"/>
   <frame tileid="9" duration="220"/>
   <frame tileid="10" duration="220"/>
   <frame tileid="11" duration="220"/>
  </animation>
 </tile>
 <tile id="12">
  <animation>
   <frame tileid="12" duration="220"/>
   <frame tileid="13" duration="220"/>
   <frame tileid="14" duration="220"/>
   <frame tileid="15" duration="220"/>
  </animation>
 </tile>
 <tile id="16">
  <animation>
   <frame tileid="16" duration="220"/>
   <frame tileid="17" duration="220"/>
   <frame tileid="18" duration="220"/>
   <frame tileid="19" duration="220"/>
  </animation>
 </tile>
 <tile id="21">
  <animation>
   <frame tileid="21" duration="220"/>
   <frame tileid="22" duration="220"/>
   <frame tileid="23" duration="220"/>
   <frame tileid="24" duration="220"/>
  </animation>
 </tile>
 <tile id="25">
  <animation>
   <frame tileid="25" duration="220"/>
   <frame tileid="26" duration="220"/>
   <frame tileid="27" duration="220"/>
   <frame tileid="28" duration="220"/>
  </animation>
 </tile>
 <tile id="29">
  <animation>
   <frame tileid="29" duration="220"/>
   <frame tileid="30" duration="220"/>
   <frame tileid="31" duration="220"/>
   <frame tileid="32" duration="220"/>
  </animation>
 </tile>
 <tile id="33">
  <animation>
   <frame tileid="33" duration="220"/>
   <frame tileid="34" duration="220"/>
   <frame tileid="35" duration="220"/>
   <frame tileid="36" duration="220"/>
  </animation>
 </tile>
 <tile id="37">
  <animation>
   <frame tileid="37" duration="220"/>
   <frame tileid="38" duration="220"/>
   <frame tileid="39" duration="220"/>
   <frame tileid="40" duration="220"/>
  </animation>
 </tile>
 <tile id="42">
  <animation>
   <frame tileid="42" duration="220"/>
   <frame tileid="43" duration="220"/>
   <frame tileid="44" duration="220"/>
   <frame tileid="45" duration="220"/>
  </animation>
 </tile>
 <tile id="46">
  <animation>
   <frame tileid="46" duration="220"/>
   <frame tileid="47" duration="220"/>
   <frame tileid="48" duration="220"/>
   <frame tileid="49" duration="220"/>
  </animation>
 </tile>
 <tile id="50">
  <animation>
   <frame tileid="50" duration="220"/>
   <frame tileid="51" duration="220"/>
   <frame tileid="52" duration="220"/>
   <frame tileid="53" duration="220"/>
  </animation>
 </tile>
 <tile id="54">
  <animation>
   <frame tileid="54" duration="220"/>
   <frame tileid="55" duration="220"/>
   <frame tileid="56" duration="220"/>
   <frame tileid="57" duration="220"/>
  </animation>
 </tile>
 <tile id="58">
  <animation>
   <frame tileid="58" duration="220"/>
   <frame tileid="59" duration="220"/>
   <frame tileid="60" duration="220"/>
   <frame tileid="61" duration="220"/>
  </animation>
 </tile>
 <tile id="62">
  <animation>
   <frame tileid="62" duration="220"/>
   <frame tileid="63" duration="220"/>
   <frame tileid="64" duration="220"/>
   <frame tileid="65" duration="220"/>
  </animation>
 </tile>
 <tile id="66">
  <animation>
   <frame tileid="66" duration="220"/>
   <frame tileid="67" duration="220"/>
   <frame tileid="68" duration="220"/>
   <frame tileid="69" duration="220"/>
  </animation>
 </tile>
 <tile id="70">
  <animation>
   <frame tileid="70" duration="220"/>
   <frame tileid="71" duration="220"/>
   <frame tileid="72" duration="220"/>
   <frame tileid="73" duration="220"/>
  </animation>
 </tile>
 <tile id="75">
  <animation>
   <frame tileid="75" duration="220"/>
   <frame tileid="76" duration="220"/>
   <frame tileid="77" duration="220"/>
   <frame tileid="78" duration="220"/>
  </animation>
 </tile>
 <tile id="79">
  <animation>
   <frame tileid="79" duration="220"/>
   <frame tileid="80" duration="220"/>
   <frame tileid="81" duration="220"/>
   <frame tileid="82" duration="220"/>
  </animation>
 </tile>
 <tile id="83">
  <animation>
   <frame tileid="83" duration="220"/>
   <frame tileid="84" duration="220"/>
   <frame tileid="85" duration="220"/>
   <frame tileid="86" duration="220"/>
  </animation>
 </tile>
 <tile id="87">
  <animation>
   <frame tileid="87" duration="220"/>
   <frame tileid="88" duration="220"/>
   <frame tileid="89" duration="220"/>
   <frame tileid="90" duration="220"/>
  </animation>
 </tile>
 <tile id="91">
  <animation>
   <frame tileid="91" duration="220"/>
   <frame tileid="92" duration="220"/>
   <frame tileid="93" duration="220"/>
   <frame tileid="94" duration="220"/>
  </animation>
 </tile>
 <tile id="96">
  <animation>
   <frame tileid="96" duration="220"/>
   <frame tileid="97" duration="220"/>
   <frame tileid="98" duration="220"/>
   <frame tileid="99" duration="220"/>
  </animation>
 </tile>
 <tile id="102">
  <animation>
   <frame tileid="102" duration="220"/>
   <frame tileid="103" duration="220"/>
   <frame tileid="104" duration="220"/>
   <frame tileid="105" duration="220"/>
  </animation>
 </tile>
 <tile id="106">
  <animation>
   <frame tileid="106" duration="220"/>
   <frame tileid="107" duration="220"/>
   <frame tileid="108" duration="220"/>
   <frame tileid="109" duration="220"/>
  </animation>
 </tile>
 <tile id="110">
  <animation>
   <frame tileid="110" duration="220"/>
   <frame tileid="111" duration="220"/>
   <frame tileid="112" duration="220"/>
   <frame tileid="113" duration="220"/>
  </animation>
 </tile>
 <tile id="114">
  <animation>
   <frame tileid="114" duration="220"/>
   <frame tileid="115" duration="220"/>
   <frame tileid="116" duration="220"/>
   <frame tileid="117" duration="220"/>
  </animation>
 </tile>
 <tile id="118">
  <animation>
   <frame tileid="118" duration="220"/>
   <frame tileid="119" duration="220"/>
   <frame tileid="120" duration="220"/>
   <frame tileid="121" duration="220"/>
  </animation>
 </tile>
 <tile id="122">
  <animation>
   <frame tileid="122" duration="220"/>
   <frame tileid="123" duration="220"/>
   <frame tileid="124" duration="220"/>
   <frame tileid="125" duration="220"/>
  </animation>
 </tile>
 <tile id="127">
  <animation>
   <frame tileid="127" duration="220"/>
   <frame tileid="128" duration="220"/>
   <frame tileid="129" duration="220"/>
   <frame tileid="130" duration="220"/>
  </animation>
 </tile>
 <tile id="131">
  <animation>
   <frame tileid="131" duration="220"/>
   <frame tileid="132" duration="220"/>
   <frame tileid="133" duration="220"/>
   <frame tileid="134" duration="220"/>
  </animation>
 </tile>
 <tile id="135">
  <animation>
   <frame tileid="135" duration="220"/>
   <frame tileid="136" duration="220"/>
   <frame tileid="137" duration="220"/>
   <frame tileid="138" duration="220"/>
  </animation>
 </tile>
 <tile id="149">
  <animation>
   <frame tileid="149" duration="220"/>
   <frame tileid="150" duration="220"/>
   <frame tileid="151" duration="220"/>
   <frame tileid="152" duration="220"/>
  </animation>
 </tile>
 <tile id="153">
  <animation>
   <frame tileid="153" duration="220"/>
   <frame tileid="154" duration="220"/>
   <frame tileid="155" duration="220"/>
   <frame tileid="156" duration="220"/>
  </animation>
 </tile>
 <tile id="157">
  <animation>
   <frame tileid="157" duration="220"/>
   <frame tileid="158" duration="220"/>
   <frame tileid="159" duration="220"/>
   <frame tileid="160" duration="220"/>
  </animation>
 </tile>
 <tile id="169">
  <animation>
   <frame tileid="169" duration="220"/>
   <frame tileid="170" duration="220"/>
   <frame tileid="171" duration="220"/>
   <frame tileid="172" duration="220"/>
  </animation>
 </tile>
 <tile id="173">
  <animation>
   <frame tileid="173" duration="220"/>
   <frame tileid="174" duration="220"/>
   <frame tileid="175" duration="220"/>
   <frame tileid="176" duration="220"/>
  </animation>
 </tile>
 <tile id="185">
  <animation>
   <frame tileid="185" duration="220"/>
   <frame tileid="186" duration="220"/>
   <frame tileid="187" duration="220"/>
   <frame tileid="188" duration="220"/>
  </animation>
 </tile>
 <tile id="198">
  <animation>
   <frame tileid="198" duration="220"/>
   <frame tileid="199" duration="220"/>
   <frame tileid="200" duration="220"/>
   <frame tileid="201" duration="220"/>
  </animation>
 </tile>
 <tile id="202">
  <animation>
   <frame tileid="202" duration="220"/>
   <frame tileid="203" duration="220"/>
   <frame tileid="204" duration="220"/>
   <frame tileid="205" duration="220"/>
  </animation>
 </tile>
 <tile id="207">
  <animation>
   <frame tileid="207" duration="220"/>
   <frame tileid="208" duration="220"/>
   <frame tileid="209" duration="220"/>
   <frame tileid="210" duration="220"/>
  </animation>
 </tile>
 <tile id="211">
  <animation>
   <frame tileid="211" duration="220"/>
   <frame tileid="212" duration="220"/>
   <frame tileid="213" duration="220"/>
   <frame tileid="214" duration="220"/>
  </animation>
 </tile>
 <tile id="216">
  <animation>
   <frame tileid="216" duration="220"/>
   <frame tileid="217" duration="220"/>
   <frame tileid="218" duration="220"/>
   <frame tileid="219" duration="220"/>
  </animation>
 </tile>
 <tile id="220">
  <animation>
   <frame tileid="220" duration="220"/>
   <frame tileid="221" duration="220"/>
   <frame tileid="222" duration="220"/>
   <frame tileid="223" duration="220"/>
  </animation>
 </tile>
 <tile id="278">
  <animation>
   <frame tileid="278" duration="110"/>
   <frame tileid="279" duration="110"/>
   <frame tileid="280" duration="110"/>
   <frame tileid="281" duration="110"/>
  </animation>
 </tile>
 <tile id="285">
  <animation>
   <frame tileid="285" duration="110"/>
   <frame tileid="286" duration="110"/>
   <frame tileid="287" duration="110"/>
   <frame tileid="288" duration="110"/>
  </animation>
 </tile>
 <tile id="291">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="292">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="293">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="294">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="295">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="296">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="300">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="301">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
</tileset>
