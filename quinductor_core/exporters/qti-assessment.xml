<?xml version="1.0" encoding="UTF-8"?>
{% macro metadata(type, points) %}
<itemmetadata>
          <qtimetadata>
            <qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{{ type }}_question</fieldentry></qtimetadatafield>
            <qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{ points }}</fieldentry></qtimetadatafield>
          </qtimetadata>
        </itemmetadata>
{%- endmacro %}
{% macro material(html) %}
<material><mattext texttype="text/html">{{ html }}</mattext></material>
{%- endmacro %}
{% macro plain(text) %}
<material><mattext texttype="text/plain">{{ text }}</mattext></material>
{%- endmacro %}
{% macro menu(ident, label, id, texts) %}
<response_lid ident="{{ ident }}">
            {{ label }}
            <render_choice>
              {% for text in texts %}
              <response_label ident="{{ id }}_{{ loop.index0 }}">{{ plain(text) }}</response_label>
              {% endfor %}
            </render_choice>
          </response_lid>
{%- endmacro %}
{% macro adding(ident, label, share) %}
<respcondition>
            <conditionvar><varequal respident="{{ ident }}">{{ label }}</varequal></conditionvar>
            <setvar action="Add" varname="SCORE">{{ '%.2f' | format(share) }}</setvar>
          </respcondition>
{%- endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{{ name }}" title="{{ title }}">
    <section ident="root_section">
      {% for passage in passages %}
      <item ident="{{ name }}_passage_{{ loop.index }}" title="{{ title }}">
        {{ metadata('text_only', 0) }}
        <presentation>{{ material(passage) }}</presentation>
      </item>
      {% endfor %}
      {% for item in items %}
      {% set id = 'item_' ~ item.key %}
      {% set type = type_of(item) %}
      {% set in_text = type in ('multiple_dropdowns', 'fill_in_multiple_blanks') %}
      <item ident="{{ id }}" title="{{ item.name }}">
        {{ metadata(type, 1) }}
        <presentation>
          {{ material(asking(item, '[g1]') if in_text else asking(item)) }}
          {% if in_text %}
          {{ menu('response_g1', plain('g1'), id, item.options or item.wordings) }}
          {% elif type == 'matching' %}
          {% for part in item.parts %}
          {{ menu('response_' ~ id ~ '_left' ~ loop.index, plain(part.text), id, item.options) }}
          {% endfor %}
          {% elif item.options %}
          <response_lid ident="response1" rcardinality="Single">
            <render_choice>
              {% for option in item.options %}
              <response_label ident="{{ id }}_{{ loop.index0 }}">{{ material(inert(option, item)) }}</response_label>
              {% endfor %}
            </render_choice>
          </response_lid>
          {% else %}
          <response_str ident="response1" rcardinality="Single">
            {% if type == 'numerical' %}
            <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
            {% else %}
            <render_fib><response_label ident="answer1" rshuffle="No"/></render_fib>
            {% endif %}
          </response_str>
          {% endif %}
        </presentation>
        <resprocessing>
          <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
          {% if feedback(item) %}
          <respcondition continue="Yes">
            <conditionvar><other/></conditionvar>
            <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
          </respcondition>
          {% endif %}
          {% if in_text %}
          {{ adding('response_g1', id ~ '_' ~ (item.options.index(item.answer) if item.options else 0), 100) }}
          {% elif type == 'matching' %}
          {% for part in item.parts %}
          {{ adding('response_' ~ id ~ '_left' ~ loop.index, id ~ '_' ~ item.options.index(part.match), 100 / loop.length) }}
          {% endfor %}
          {% elif type == 'essay' %}
          <respcondition continue="No"><conditionvar><other/></conditionvar></respcondition>
          {% else %}
          <respcondition continue="No">
            <conditionvar>
              {% if item.options %}
              <varequal respident="response1">{{ id }}_{{ item.options.index(item.answer) }}</varequal>
              {% elif type == 'numerical' %}
              <or>
                <varequal respident="response1">{{ item.number }}</varequal>
                <and><vargte respident="response1">{{ item.number }}</vargte><varlte respident="response1">{{ item.number }}</varlte></and>
              </or>
              {% else %}
              {% for wording in item.wordings %}
              <varequal respident="response1">{{ wording }}</varequal>
              {% endfor %}
              {% endif %}
            </conditionvar>
            <setvar action="Set" varname="SCORE">100</setvar>
          </respcondition>
          {% endif %}
        </resprocessing>
        {% if feedback(item) %}
        <itemfeedback ident="general_fb"><flow_mat>{{ material(feedback(item)) }}</flow_mat></itemfeedback>
        {% endif %}
      </item>
      {% endfor %}
    </section>
  </assessment>
</questestinterop>
