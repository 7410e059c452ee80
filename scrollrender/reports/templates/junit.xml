<?xml version="1.0" encoding="UTF-8"?>
{% set failures = levels | selectattr("fails") | list | length + missing | length %}
{% set tests = levels | length + missing | length + (1 if partial else 0) %}
<testsuites tests="{{ tests }}" failures="{{ failures }}" errors="0">
  <testsuite name="scrollrender" tests="{{ tests }}" failures="{{ failures }}" errors="0" skipped="{{ 1 if partial else 0 }}" time="{{ levels | sum(attribute='seconds') | round(3) }}">
    {% for problem in missing %}
    <testcase classname="scrollrender report" name="incomplete ({{ loop.index }})" time="0">
      <failure type="missing" message="{{ problem }}">{{ problem }}</failure>
    </testcase>
    {% endfor %}
    {% for level in levels %}
    {% set said = ([level.message] if not (level.fine or level.fails) else []) + level.not_compared + level.notices %}
    <testcase classname="{{ level.id }}" name="{{ level.name }}"{% if "level" in level %} file="{{ level.level }}"{% endif %} time="{{ level.seconds }}">
      {% if level.fails %}
      <failure type="{{ level.kind }}" message="{{ level.message.partition('\n')[0] }}">{{ level.message }}{{ "\nTo accept: " ~ level.accept if level.accept else "" }}</failure>
      {% endif %}
      {% if said %}
      <system-out>{{ said | join("\n") }}</system-out>
      {% endif %}
    </testcase>
    {% endfor %}
    {% if partial %}
    <testcase classname="scrollrender batch" name="the other levels" time="0">
      <skipped message="{{ partial | join(' ') }}"/>
    </testcase>
    {% endif %}
  </testsuite>
</testsuites>
