<?xml version="1.0" encoding="UTF-8"?>
{% macro field(label, entry) %}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}
{% macro material(html) %}
<material><mattext texttype="text/html">{{ html }}</mattext></material>
{%- endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{{ name }}" title="{{ title }}">
    <section ident="root_section">
      {% for item in items %}
      {% set id = 'item_' ~ item.key %}
      <item ident="{{ id }}" title="{{ item.name }}">
        <itemmetadata>
          <qtimetadata>
            {{ field('question_type', 'multiple_choice_question' if item.options else 'short_answer_question') }}
            {{ field('points_possible', 1) }}
          </qtimetadata>
        </itemmetadata>
        <presentation>
          {{ material(paragraph(item.question, item)) }}
          {% if item.options %}
          <response_lid ident="response1" rcardinality="Single">
            <render_choice>
              {% for option in item.options %}
              <response_label ident="{{ id }}_{{ loop.index0 }}">{{ material(inert(option, item)) }}</response_label>
              {% endfor %}
            </render_choice>
          </response_lid>
          {% else %}
          <response_str ident="response1" rcardinality="Single">
            <render_fib><response_label ident="answer1" rshuffle="No"/></render_fib>
          </response_str>
          {% endif %}
        </presentation>
        <resprocessing>
          <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
          {% if item.sentence %}
          <respcondition continue="Yes">
            <conditionvar><other/></conditionvar>
            <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
          </respcondition>
          {% endif %}
          <respcondition continue="No">
            <conditionvar>
              <varequal respident="response1">{{ id ~ '_' ~ item.options.index(item.answer) if item.options else item.answer }}</varequal>
            </conditionvar>
            <setvar action="Set" varname="SCORE">100</setvar>
          </respcondition>
        </resprocessing>
        {% if item.sentence %}
        <itemfeedback ident="general_fb"><flow_mat>{{ material(paragraph(item.sentence, item)) }}</flow_mat></itemfeedback>
        {% endif %}
      </item>
      {% endfor %}
    </section>
  </assessment>
</questestinterop>
