<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>ar</text></category>
  </question>
  <question type="description">
    <name><text>0. ar</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;تقع مدينة غدامس في غرب ليبيا، بالقرب من حدودها مع تونس والجزائر. وهي واحة قديمة تحيط بها الصحراء من كل جانب. وقد نشأت حول نبع غزير يسميه أهلها عين الفرس، فغرسوا بجواره النخيل وبنوا مساكنهم. ومع مرور الزمن أصبحت محطة مهمة يستريح فيها المسافرون بعد رحلاتهم الشاقة.&lt;/span&gt;&lt;/p&gt;&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;كانت القوافل تصل إلى المدينة من الجنوب محملة بالذهب والجلود وريش النعام. ثم تعود إلى بلادها بالأقمشة والورق والأواني التي تأتي من موانئ البحر المتوسط. ولأن الماء أثمن ما في الواحة، وضع السكان نظامًا دقيقًا لتوزيعه على البساتين. فكان رجل يجلس قرب الساقية، ويحسب الوقت بإناء مثقوب يتسرب منه الماء ببطء. وبهذه الطريقة ينال كل مزارع نصيبه دون زيادة أو نقصان.&lt;/span&gt;&lt;/p&gt;&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;كتبت ليلى حسن رواية «الشراع الأحمر» عام 2019. قال أحمد سالم: &#34;كان البحر هادئا. رأى البحارة حوتا. كنا محظوظين&#34;. اشترى المتحف لوحة “الأمل” في 3 مايو ٢٠٢٣.&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <defaultgrade>0</defaultgrade>
  </question>
  <question type="multichoice">
    <name><text>1. أين تقع مدينة غدامس؟</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;أين تقع مدينة غدامس؟&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;تقع مدينة غدامس في غرب ليبيا، بالقرب من حدودها مع تونس والجزائر.&lt;/span&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
    <answer fraction="100" format="html"><text>&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;في غرب ليبيا&lt;/span&gt;</text></answer>
    <answer fraction="0" format="html"><text>&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;في جنوب ليبيا&lt;/span&gt;</text></answer>
    <answer fraction="0" format="html"><text>&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;في شمال ليبيا&lt;/span&gt;</text></answer>
    <answer fraction="0" format="html"><text>&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;في شرق ليبيا&lt;/span&gt;</text></answer>
  </question>
  <question type="gapselect">
    <name><text>2. كانت القوافل تصل إلى المدينة من الجنوب محملة ب_____.</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;كانت القوافل تصل إلى المدينة من الجنوب محملة ب&lt;/span&gt;[[2]]&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;.&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;كانت القوافل تصل إلى المدينة من الجنوب محملة بالذهب والجلود وريش النعام.&lt;/span&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <shuffleanswers>1</shuffleanswers>
    <selectoption><text>الرصاص والجلود وريش النعام</text><group>1</group></selectoption>
    <selectoption><text>الذهب والجلود وريش النعام</text><group>1</group></selectoption>
    <selectoption><text>النحاس والجلود وريش النعام</text><group>1</group></selectoption>
    <selectoption><text>الفضة والجلود وريش النعام</text><group>1</group></selectoption>
  </question>
  <question type="multichoice">
    <name><text>3. متى اشترى المتحف لوحة الأمل”؟</text></name>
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
  <question type="truefalse">
    <name><text>4. كتبت ليلى حسن رواية «الشراع الأحمر».</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;كتبت ليلى حسن رواية «الشراع الأحمر».&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;كتبت ليلى حسن رواية «الشراع الأحمر» عام 2019.&lt;/span&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <answer fraction="100" format="plain_text"><text>true</text><feedback format="html"><text></text></feedback></answer>
    <answer fraction="0" format="plain_text"><text>false</text><feedback format="html"><text></text></feedback></answer>
  </question>
  <question type="gapselect">
    <name><text>5. تعود إلى بلادها بالأقمشة والورق والأواني التي تأتي من _____</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;تعود إلى بلادها بالأقمشة والورق والأواني التي تأتي من &lt;/span&gt;[[3]]&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt; البحر المتوسط.&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;rtl&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;rtl&#34;&gt;ثم تعود إلى بلادها بالأقمشة والورق والأواني التي تأتي من موانئ البحر المتوسط.&lt;/span&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <shuffleanswers>1</shuffleanswers>
    <selectoption><text>رياح</text><group>1</group></selectoption>
    <selectoption><text>أحواض</text><group>1</group></selectoption>
    <selectoption><text>موانئ</text><group>1</group></selectoption>
    <selectoption><text>عين</text><group>1</group></selectoption>
  </question>
</quiz>
