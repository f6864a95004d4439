<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{% macro style(id, name=none, size=none, bold=false) %}
  <w:style w:type="paragraph"{% if not name %} w:customStyle="1"{% endif %} w:styleId="{{ id }}">
    <w:name w:val="{{ name or id }}"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>{{ caller() }}</w:pPr>
    <w:rPr>{% if bold %}<w:b/><w:bCs/>{% endif %}{% if size %}<w:sz w:val="{{ size }}"/><w:szCs w:val="{{ size }}"/>{% endif %}</w:rPr>
  </w:style>
{% endmacro %}
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:docDefaults>
    <w:rPrDefault><w:rPr>
      <w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/><w:sz w:val="22"/><w:szCs w:val="24"/>
      {% if sheet.language %}
      <w:lang w:val="{{ sheet.language }}" w:eastAsia="{{ sheet.language }}" w:bidi="{{ sheet.language }}"/>
      {% endif %}
    </w:rPr></w:rPrDefault>
    <w:pPrDefault><w:pPr><w:spacing w:after="120" w:line="276" w:lineRule="auto"/></w:pPr></w:pPrDefault>
  </w:docDefaults>
  <w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
{% call style('Title', 'Title', 34, true) %}<w:keepNext/>{% endcall %}
{% call style('Heading1', 'heading 1', 28, true) %}<w:keepNext/><w:spacing w:before="320" w:after="80"/><w:outlineLvl w:val="0"/>{% endcall %}
{% call style('Heading2', 'heading 2', none, true) %}<w:keepNext/><w:spacing w:before="200" w:after="80"/><w:outlineLvl w:val="1"/>{% endcall %}
{% call style('Pupil') %}<w:tabs><w:tab w:val="left" w:leader="underscore" w:pos="6000"/><w:tab w:val="left" w:leader="underscore" w:pos="9500"/></w:tabs><w:spacing w:before="280" w:after="240"/>{% endcall %}
{% call style('Instructions') %}<w:pBdr><w:bottom w:val="single" w:sz="4" w:space="8" w:color="999999"/></w:pBdr><w:spacing w:after="200"/>{% endcall %}
{% call style('Passage') %}<w:widowControl/>{% endcall %}
{% call style('Question') %}<w:keepLines/><w:numPr><w:numId w:val="1"/></w:numPr><w:spacing w:before="300" w:after="60"/>{% endcall %}
{% call style('Option') %}<w:keepLines/><w:spacing w:after="40"/><w:ind w:left="900" w:hanging="420"/>{% endcall %}
{% call style('Pair') %}<w:keepLines/><w:spacing w:before="80" w:after="40"/><w:ind w:left="1400" w:hanging="920"/>{% endcall %}
{% call style('Reply') %}<w:spacing w:before="120" w:after="40"/><w:ind w:left="480"/>{% endcall %}
{% call style('Line') %}<w:tabs><w:tab w:val="left" w:leader="underscore" w:pos="9500"/></w:tabs><w:spacing w:before="200" w:after="0"/><w:ind w:left="480"/>{% endcall %}
{% call style('Key') %}<w:numPr><w:numId w:val="2"/></w:numPr><w:spacing w:before="120" w:after="0"/>{% endcall %}
{% call style('Source', none, 18) %}<w:spacing w:after="0"/><w:ind w:left="480"/>{% endcall %}
</w:styles>
