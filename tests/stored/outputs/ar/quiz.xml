<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>ar</text></category>
  </question>
  <question type="multichoice">
    <name><text>1. متى اشترى المتحف لوحة الأمل”؟</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;متى اشترى المتحف لوحة الأمل”؟&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;اشترى المتحف لوحة “الأمل” في 3 مايو ٢٠٢٣.&lt;/span&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
    <answer fraction="0" format="html"><text>&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;في 3 مايو ٢٠٢٤&lt;/span&gt;</text></answer>
    <answer fraction="100" format="html"><text>&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;في 3 مايو ٢٠٢٣&lt;/span&gt;</text></answer>
    <answer fraction="0" format="html"><text>&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;في 3 مايو ٢٠٢٥&lt;/span&gt;</text></answer>
    <answer fraction="0" format="html"><text>&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;في 3 مايو ٢٠٢٦&lt;/span&gt;</text></answer>
  </question>
  <question type="shortanswer">
    <name><text>2. أين تقع مدينة غدامس؟</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;أين تقع مدينة غدامس؟&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;تقع مدينة غدامس في غرب ليبيا، بالقرب من حدودها مع تونس والجزائر.&lt;/span&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <usecase>0</usecase>
    <answer fraction="100" format="plain_text"><text>في غرب ليبيا</text></answer>
  </question>
  <question type="shortanswer">
    <name><text>3. بحسب أحمد سالم، ماذا رأى البحارة؟</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;بحسب أحمد سالم، ماذا رأى البحارة؟&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;رأى البحارة حوتا.&lt;/span&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <usecase>0</usecase>
    <answer fraction="100" format="plain_text"><text>حوتا</text></answer>
  </question>
</quiz>
