<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>ar</text></category>
  </question>
  <question type="multichoice">
    <name><text>1. متى كتبت ليلى حسن رواية «الشراع الأحمر»؟</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;متى كتبت ليلى حسن رواية «الشراع الأحمر»؟&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;كتبت ليلى حسن رواية «الشراع الأحمر» عام 2019.&lt;/span&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
    <answer fraction="0" format="html"><text>&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;عام 2025&lt;/span&gt;</text></answer>
    <answer fraction="0" format="html"><text>&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;عام 2021&lt;/span&gt;</text></answer>
    <answer fraction="0" format="html"><text>&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;عام 2023&lt;/span&gt;</text></answer>
    <answer fraction="100" format="html"><text>&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;عام 2019&lt;/span&gt;</text></answer>
  </question>
  <question type="shortanswer">
    <name><text>2. ماذا رأى البحارة؟</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;ماذا رأى البحارة؟&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;رأى البحارة حوتا.&lt;/span&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <usecase>0</usecase>
    <answer fraction="100" format="plain_text"><text>حوتا</text></answer>
  </question>
  <question type="shortanswer">
    <name><text>3. إلى أين كانت القوافل تصل محملة بالذهب والجلود وريش النعام؟</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;إلى أين كانت القوافل تصل محملة بالذهب والجلود وريش النعام؟&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;كانت القوافل تصل إلى المدينة من الجنوب محملة بالذهب والجلود وريش النعام.&lt;/span&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <usecase>0</usecase>
    <answer fraction="100" format="plain_text"><text>إلى المدينة من الجنوب</text></answer>
  </question>
  <question type="shortanswer">
    <name><text>4. إلى أين تعود بالأقمشة والورق والأواني التي تأتي من موانئ الب</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;إلى أين تعود بالأقمشة والورق والأواني التي تأتي من موانئ البحر المتوسط؟&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;ثم تعود إلى بلادها بالأقمشة والورق والأواني التي تأتي من موانئ البحر المتوسط.&lt;/span&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <usecase>0</usecase>
    <answer fraction="100" format="plain_text"><text>إلى بلادها</text></answer>
  </question>
</quiz>
