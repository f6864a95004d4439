<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
  {% for part in ('styles', 'numbering', 'settings') %}
  <Relationship Id="rId{{ loop.index }}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{{ part }}" Target="{{ part }}.xml"/>
  {% endfor %}
</Relationships>
