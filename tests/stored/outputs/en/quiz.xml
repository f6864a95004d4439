<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>en</text></category>
  </question>
  <question type="multichoice">
    <name><text>1. Who named the boat &amp;#34;Hope&amp;#34; in 2024?</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;ltr&#34;&gt;Who named the boat &#34;Hope&#34; in 2024?&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;ltr&#34;&gt;Maria Lindqvist named the boat &#34;Hope&#34; in 2024.&lt;/span&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
    <answer fraction="0" format="html"><text>Margaret Dunn</text></answer>
    <answer fraction="100" format="html"><text>Maria Lindqvist</text></answer>
    <answer fraction="0" format="html"><text>Anna Petrova</text></answer>
    <answer fraction="0" format="html"><text>Ivan Ivanovich Sokolov</text></answer>
  </question>
  <question type="multichoice">
    <name><text>2. What did Margaret Dunn design in 1862?</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;What did Margaret Dunn design in 1862?&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;Margaret Dunn designed the tower in 1862.&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
    <answer fraction="0" format="html"><text>the glass</text></answer>
    <answer fraction="0" format="html"><text>the island</text></answer>
    <answer fraction="0" format="html"><text>the reef</text></answer>
    <answer fraction="100" format="html"><text>the tower</text></answer>
  </question>
  <question type="multichoice">
    <name><text>3. When did the last keeper leave the island?</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;When did the last keeper leave the island?&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;The last keeper left the island in 1989.&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
    <answer fraction="0" format="html"><text>in 1976</text></answer>
    <answer fraction="0" format="html"><text>in 1973</text></answer>
    <answer fraction="100" format="html"><text>in 1989</text></answer>
    <answer fraction="0" format="html"><text>in 1982</text></answer>
  </question>
  <question type="shortanswer">
    <name><text>4. What is the Skerry Light?</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;What is the Skerry Light?&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;The Skerry Light is a stone lighthouse on the west coast of Scotland.&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <usecase>0</usecase>
    <answer fraction="100" format="plain_text"><text>a stone lighthouse on the west coast of Scotland</text></answer>
  </question>
</quiz>
