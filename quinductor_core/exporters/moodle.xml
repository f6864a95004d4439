<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>{{ category }}</text></category>
  </question>
  {% for item in items %}
  <question type="{{ 'multichoice' if item.options else 'shortanswer' }}">
    <name><text>{{ item.name | forceescape | forceescape }}</text></name>
    <questiontext format="html"><text>{{ paragraph(item.question, item) }}</text></questiontext>
    <generalfeedback format="html"><text>{{ paragraph(item.sentence, item) }}</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    {% if item.options %}
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
    {% for option in item.options %}
    <answer fraction="{{ 100 if option == item.answer else 0 }}" format="html"><text>{{ inert(option, item) }}</text></answer>
    {% endfor %}
    {% else %}
    <usecase>0</usecase>
    <answer fraction="100" format="plain_text"><text>{{ pattern(item.answer) }}</text></answer>
    {% endif %}
  </question>
  {% endfor %}
</quiz>
