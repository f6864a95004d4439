<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ name }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ title }}</title>
  <shuffle_answers>false</shuffle_answers>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ items | length }}</points_possible>
  <available>false</available>
</quiz>
