<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{% macro p(style, text, direction, keep=false, new_page=false) %}
<w:p><w:pPr><w:pStyle w:val="{{ style }}"/>{% if keep %}<w:keepNext/>{% endif %}{% if new_page %}<w:pageBreakBefore/>{% endif %}{% if direction == 'rtl' %}<w:bidi/>{% endif %}</w:pPr>
{%- for pieces, leftward in runs(text, direction) %}<w:r>{% if leftward %}<w:rPr><w:rtl/></w:rPr>{% endif %}
{%- for piece in pieces %}{% if piece == '\t' %}<w:tab/>{% elif piece == '\n' %}<w:br/>{% else %}<w:t xml:space="preserve">{{ piece }}</w:t>{% endif %}{% endfor %}</w:r>
{%- endfor %}</w:p>
{%- endmacro %}
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:body>
    {{ p('Title', sheet.title, sheet.direction) }}
    {{ p('Pupil', sheet.words['name'] ~ ' \t   ' ~ sheet.words['date'] ~ ' \t', sheet.direction) }}
    {{ p('Instructions', sheet.instructions, sheet.direction) }}
    {% for one in sheet.passage %}
    {{ p('Heading2' if one.is_heading else 'Passage', one.text, one.direction) }}
    {% endfor %}
    {% if sheet.passage %}
    {{ p('Heading1', sheet.words['questions'], sheet.direction) }}
    {% endif %}
    {% for task in sheet.tasks %}
    {% set item = task.item %}
    {% set has_more = item.options or task.lines %}
    {{ p('Question', ('_' * (8 if has_more else 24)).join(item.gap) if item.gap else item.question, item.direction, has_more) }}
    {% if item.form == 'truth' %}
    {{ p('Option', '☐ ' ~ item.options[0] ~ '\u2003\u2003\u2003☐ ' ~ item.options[1], item.direction) }}
    {% elif item.form == 'matching' %}
    <w:tbl>
      <w:tblPr>{% if item.direction == 'rtl' %}<w:bidiVisual/>{% endif %}<w:tblW w:w="9600" w:type="dxa"/><w:tblLayout w:type="fixed"/></w:tblPr>
      <w:tblGrid><w:gridCol w:w="4000"/><w:gridCol w:w="5600"/></w:tblGrid>
      <w:tr>
        <w:trPr><w:cantSplit/></w:trPr>
        <w:tc>
          <w:tcPr><w:tcW w:w="4000" w:type="dxa"/></w:tcPr>
          {% for part in item.parts %}
          {{ p('Pair', '____ ' ~ loop.index ~ '\t' ~ part.text, item.direction) }}
          {% endfor %}
        </w:tc>
        <w:tc>
          <w:tcPr><w:tcW w:w="5600" w:type="dxa"/></w:tcPr>
          {% for letter, option in task.lettered %}
          {{ p('Option', letter ~ '\t' ~ option, item.direction) }}
          {% endfor %}
        </w:tc>
      </w:tr>
    </w:tbl>
    {% else %}
    {% for letter, option in task.lettered %}
    {{ p('Option', letter ~ '\t' ~ option, item.direction, item.parts or not loop.last) }}
    {% endfor %}
    {% endif %}
    {% if item.form == 'ordering' %}
    {{ p('Reply', range(1, item.parts | length + 1) | join('\u00a0____\u2003') ~ '\u00a0____', item.direction) }}
    {% endif %}
    {% for line in range(task.lines) %}
    {{ p('Line', '\t', item.direction, not loop.last) }}
    {% endfor %}
    {% endfor %}
    {{ p('Heading1', sheet.words['key'] ~ ' · ' ~ sheet.title, sheet.direction, new_page=true) }}
    {% for task in sheet.tasks %}
    {{ p('Key', (task.letter and task.letter ~ '. ') ~ task.key, task.item.direction, task.item.sentence) }}
    {% for text in (task.others, task.item.sentence) if text %}
    {{ p('Source', text, task.item.direction) }}
    {% endfor %}
    {% endfor %}
    <w:sectPr>
      <w:pgSz w:w="11906" w:h="16838"/>
      <w:pgMar w:top="1134" w:right="1134" w:bottom="1134" w:left="1134" w:header="567" w:footer="567" w:gutter="0"/>
      {% if sheet.direction == 'rtl' %}
      <w:bidi/>
      {% endif %}
    </w:sectPr>
  </w:body>
</w:document>
