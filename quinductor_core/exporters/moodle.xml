<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>{{ category }}</text></category>
  </question>
  {% if passage %}
  <question type="description">
    <name><text>{{ name }}</text></name>
    <questiontext format="html"><text>{{ passage }}</text></questiontext>
    <defaultgrade>0</defaultgrade>
  </question>
  {% endif %}
  {% for item in items %}
  {% set type = type_of(item) %}
  <question type="{{ type }}">
    <name><text>{{ item.name }}</text></name>
    <questiontext format="html"><text>{{ question(item) }}</text></questiontext>
    <generalfeedback format="html"><text>{{ feedback(item) }}</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    {% if type == 'multichoice' %}
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
    {% for option in item.options %}
    <answer fraction="{{ 100 if option == item.answer else 0 }}" format="html"><text>{{ inert(option, item) }}</text></answer>
    {% endfor %}
    {% elif type == 'truefalse' %}
    {% for option in item.options %}
    <answer fraction="{{ 100 if option == item.answer else 0 }}" format="plain_text"><text>{{ 'true' if loop.first else 'false' }}</text><feedback format="html"><text></text></feedback></answer>
    {% endfor %}
    {% elif type == 'shortanswer' %}
    <usecase>0</usecase>
    {% for wording in item.wordings %}
    <answer fraction="100" format="plain_text"><text>{{ pattern(wording) }}</text></answer>
    {% endfor %}
    {% elif type == 'numerical' %}
    <answer fraction="100" format="plain_text"><text>{{ item.number }}</text><tolerance>0</tolerance></answer>
    {% elif type == 'essay' %}
    <responseformat>plain</responseformat>
    <responsefieldlines>5</responsefieldlines>
    <graderinfo format="html"><text>{% for wording in item.wordings %}{{ paragraph(wording, item) }}{% endfor %}</text></graderinfo>
    {% elif type == 'gapselect' %}
    <shuffleanswers>1</shuffleanswers>
    {% for option in item.options %}
    <selectoption><text>{{ menu_text(option) }}</text><group>1</group></selectoption>
    {% endfor %}
    {% elif type == 'matching' %}
    <shuffleanswers>true</shuffleanswers>
    {% for part in item.parts %}
    <subquestion format="html"><text>{{ inert(part.text, item) }}</text><answer><text>{{ menu_text(part.match) }}</text></answer></subquestion>
    {% endfor %}
    {% elif type == 'ordering' %}
    <layouttype>VERTICAL</layouttype>
    <selecttype>ALL</selecttype>
    <selectcount>{{ item.parts | length }}</selectcount>
    <gradingtype>ABSOLUTE_POSITION</gradingtype>
    <showgrading>SHOW</showgrading>
    <numberingstyle>none</numberingstyle>
    <shownumcorrect>1</shownumcorrect>
    {% for part in item.parts %}
    <answer fraction="{{ loop.index }}" format="html"><text>{{ inert(part.text, item) }}</text></answer>
    {% endfor %}
    {% endif %}
  </question>
  {% endfor %}
</quiz>
