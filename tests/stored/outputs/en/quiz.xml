<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>en</text></category>
  </question>
  <question type="shortanswer">
    <name><text>1. According to Ivan Ivanovich Sokolov, what fell in May?</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;According to Ivan Ivanovich Sokolov, what fell in May?&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;ltr&#34;&gt;‘The wall fell in May.&lt;/span&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <usecase>0</usecase>
    <answer fraction="100" format="plain_text"><text>The wall</text></answer>
  </question>
  <question type="multichoice">
    <name><text>2. When will the council open a café?</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;When will the council open a café?&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;The council will open a café in 2031.&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
    <answer fraction="0" format="html"><text>in 2034</text></answer>
    <answer fraction="0" format="html"><text>in 2033</text></answer>
    <answer fraction="100" format="html"><text>in 2031</text></answer>
    <answer fraction="0" format="html"><text>in 2032</text></answer>
  </question>
  <question type="shortanswer">
    <name><text>3. Who designed the tower in 1862?</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;Who designed the tower in 1862?&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;Margaret Dunn designed the tower in 1862.&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <usecase>0</usecase>
    <answer fraction="100" format="plain_text"><text>Margaret Dunn</text></answer>
  </question>
  <question type="multichoice">
    <name><text>4. How many keepers lived in a cottage at the foot of the tower</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;How many keepers lived in a cottage at the foot of the tower?&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;Three keepers lived in a cottage at the foot of the tower.&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
    <answer fraction="0" format="html"><text>Four</text></answer>
    <answer fraction="0" format="html"><text>Six</text></answer>
    <answer fraction="0" format="html"><text>Five</text></answer>
    <answer fraction="100" format="html"><text>Three</text></answer>
  </question>
</quiz>
