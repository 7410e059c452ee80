<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="576" columns="32">
 <image source="tiles.png" width="512" height="288"/>
 <tile id="21">
  <animation>
   <frame tileid="21" duration="120"/>
   <frame tileid="22" duration="120"/>
   <frame tileid="23" duration="120"/>
   <frame tileid="24" duration="120"/>
  </animation>
 </tile>
 <tile id="25">
  <animation>
   <frame tileid="25" duration="120"/>
   <frame tileid="26" duration="120"/>
   <frame tileid="27" duration="120"/>
   <frame tileid="28" duration="120"/>
  </animation>
 </tile>
 <tile id="29">
  <animation>
   <frame tileid="29" duration="120"/>
   <frame tileid="30" duration="120"/>
   <frame tileid="31" duration="120"/>
   <frame tileid="32" duration="120"/>
  </animation>
 </tile>
 <tile id="55">
  <animation>
   <frame tileid="55" duration="120"/>
   <frame tileid="56" duration="120"/>
   <frame tileid="57" duration="120"/>
   <frame tileid="58" duration="120"/>
  </animation>
 </tile>
 <tile id="59">
  <animation>
   <frame tileid="59" duration="120"/>
   <frame tileid="60" duration="120"/>
   <frame tileid="61" duration="120"/>
   <frame tileid="62" duration="120"/>
  </animation>
 </tile>
 <tile id="63">
  <animation>
   <frame tileid="63" duration="120"/>
   <frame tileid="64" duration="120"/>
   <frame tileid="65" duration="120"/>
   <frame tileid="66" duration="120"/>
  </animation>
 </tile>
 <tile id="96">
  <animation>
   <frame tileid="96" duration="120"/>
   <frame tileid="97" duration="120"/>
   <frame tileid="98" duration="120"/>
   <frame tileid="99" duration="120"/>
  </animation>
 </tile>
 <tile id="100">
  <animation>
   <frame tileid="100" duration="120"/>
   <frame tileid="101" duration="120"/>
   <frame tileid="102" duration="120"/>
   <frame tileid="103" duration="120"/>
  </animation>
 </tile>
 <tile id="104">
  <animation>
   <frame tileid="104" duration="120"/>
   <frame tileid="105" duration="120"/>
   <frame tileid="106" duration="120"/>
   <frame tileid="107" duration="120"/>
  </animation>
 </tile>
 <tile id="138">
  <animation>
   <frame tileid="138" duration="120"/>
   <frame tileid="139" duration="120"/>
   <frame tileid="140" duration="120"/>
   <frame tileid="141" duration="120"/>
  </animation>
 </tile>
 <tile id="142">
  <animation>
   <frame tileid="142" duration="120"/>
   <frame tileid="143" duration="120"/>
   <frame tileid="144" duration="120"/>
   <frame tileid="145" duration="120"/>
  </animation>
 </tile>
 <tile id="146">
  <animation>
   <frame tileid="146" duration="120"/>
   <frame tileid="147" duration="120"/>
   <frame tileid="148" duration="120"/>
   <frame tileid="149" duration="120"/>
  </animation>
 </tile>
 <tile id="416">
  <animation>
   <frame tileid="416" duration="120"/>
   <frame tileid="417" duration="120"/>
   <frame tileid="418" duration="120"/>
   <frame tileid="419" duration="120"/>
  </animation>
 </tile>
 <tile id="420">
  <animation>
   <frame tileid="420" duration="120"/>
   <frame tileid="421" duration="120"/>
   <frame tileid="422" duration="120"/>
   <frame tileid="423" duration="120"/>
  </animation>
 </tile>
 <tile id="424">
  <animation>
   <frame tileid="424" duration="120"/>
   <frame tileid="425" duration="120"/>
   <frame tileid="426" duration="120"/>
   <frame tileid="427" duration="120"/>
  </animation>
 </tile>
 <tile id="428">
  <animation>
   <frame tileid="428" duration="120"/>
   <frame tileid="429" duration="120"/>
   <frame tileid="430" duration="120"/>
   <frame tileid="431" duration="120"/>
  </animation>
 </tile>
 <tile id="432">
  <animation>
   <frame tileid="432" duration="120"/>
   <frame tileid="433" duration="120"/>
   <frame tileid="434" duration="120"/>
   <frame tileid="435" duration="120"/>
  </animation>
 </tile>
 <tile id="437">
  <animation>
   <frame tileid="437" duration="120"/>
   <frame tileid="438" duration="120"/>
   <frame tileid="439" duration="120"/>
   <frame tileid="440" duration="120"/>
  </animation>
 </tile>
 <tile id="441">
  <animation>
   <frame tileid="441" duration="120"/>
   <frame tileid="442" duration="120"/>
   <frame tileid="443" duration="120"/>
   <frame tileid="444" duration="120"/>
  </animation>
 </tile>
 <tile id="447">
  <animation>
   <frame tileid="447" duration="120"/>
   <frame tileid="448" duration="120"/>
   <frame tileid="449" duration="120"/>
   <frame tileid="450" duration="120"/>
  </animation>
 </tile>
 <tile id="451">
  <animation>
   <frame tileid="451" duration="120"/>
   <frame tileid="452" duration="120"/>
   <frame tileid="453" duration="120"/>
   <frame tileid="454" duration="120"/>
  </animation>
 </tile>
 <tile id="455">
  <animation>
   <frame tileid="455" duration="120"/>
   <frame tileid="456" duration="120"/>
   <frame tileid="457" duration="120"/>
   <frame tileid="458" duration="120"/>
  </animation>
 </tile>
 <tile id="459">
  <animation>
   <frame tileid="459" duration="120"/>
   <frame tileid="460" duration="120"/>
   <frame tileid="461" duration="120"/>
   <frame tileid="462" duration="120"/>
  </animation>
 </tile>
 <tile id="463">
  <animation>
   <frame tileid="463" duration="120"/>
   <frame tileid="464" duration="120"/>
   <frame tileid="465" duration="120"/>
   <frame tileid="466" duration="120"/>
  </animation>
 </tile>
 <tile id="467">
  <animation>
   <frame tileid="467" duration="120"/>
   <frame tileid="468" duration="120"/>
   <frame tileid="469" duration="120"/>
   <frame tileid="470" duration="120"/>
  </animation>
 </tile>
 <tile id="471">
  <animation>
   <frame tileid="471" duration="120"/>
   <frame tileid="472" duration="120"/>
   <frame tileid="473" duration="120"/>
   <frame tileid="474" duration="120"/>
  </animation>
 </tile>
 <tile id="475">
  <animation>
   <frame tileid="475" duration="120"/>
   <frame tileid="476" duration="120"/>
   <frame tileid="477" duration="120"/>
   <frame tileid="478" duration="120"/>
  </animation>
 </tile>
 <tile id="481">
  <animation>
   <frame tileid="481" duration="120"/>
   <frame tileid="482" duration="120"/>
   <frame tileid="483" duration="120"/>
   <frame tileid="484" duration="120"/>
  </animation>
 </tile>
 <tile id="485">
  <animation>
   <frame tileid="485" duration="120"/>
   <frame tileid="486" duration="120"/>
   <frame tileid="487" duration="120"/>
   <frame tileid="488" duration="120"/>
  </animation>
 </tile>
 <tile id="493">
  <animation>
   <frame tileid="493" duration="120"/>
   <frame tileid="494" duration="120"/>
   <frame tileid="495" duration="120"/>
   <frame tileid="496" duration="120"/>
  </animation>
 </tile>
 <tile id="497">
  <animation>
   <frame tileid="497" duration="120"/>
   <frame tileid="498" duration="120"/>
   <frame tileid="499" duration="120"/>
   <frame tileid="500" duration="120"/>
  </animation>
 </tile>
 <tile id="504">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="505">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="506">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="507">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="511">
  <animation>
   <frame tileid="511" duration="120"/>
   <frame tileid="512" duration="120"/>
   <frame tileid="513" duration="120"/>
   <frame tileid="514" duration="120"/>
  </animation>
 </tile>
</tileset>
