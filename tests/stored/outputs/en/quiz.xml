<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>en</text></category>
  </question>
  <question type="description">
    <name><text>0. en</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;&lt;strong&gt;The Skerry Light&lt;/strong&gt;&lt;/p&gt;&lt;p dir=&#34;ltr&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;ltr&#34;&gt;The Skerry Light is a stone lighthouse on the west coast of Scotland. Margaret Dunn designed the tower in 1862. The builders brought granite from a quarry near Oban. Storms destroyed the first wall in 1864, and the workers rebuilt it during the following summer.&lt;/span&gt;&lt;/p&gt;&lt;p dir=&#34;ltr&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;ltr&#34;&gt;The lamp was lit on 3 May 1867. It burned whale oil for twenty years. Three keepers lived in a cottage at the foot of the tower. They cleaned the lens every morning because salt dimmed the glass.&lt;/span&gt;&lt;/p&gt;&lt;p dir=&#34;ltr&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;ltr&#34;&gt;A Norwegian ship struck the reef in 1903. The keepers rescued eleven sailors. The rescue was reported by newspapers across the country. Engineers installed an electric lamp in 1958. The last keeper left the island in 1989. Today the cottage houses a small museum, and about 9,000 tourists visit the island each year.&lt;/span&gt;&lt;/p&gt;&lt;p dir=&#34;ltr&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;ltr&#34;&gt;Captain Erik Larsson wrote the book ‘Northern Lights’ in 2019. “The sea was calm. The crew saw a whale in 1903. We were lucky,” said Anna Petrova. ‘The wall fell in May. The keepers&#39; boat sank in 1904. Nobody was hurt,’ wrote Ivan Ivanovich Sokolov. The museum bought the painting «Red Sails» (an oil sketch) in 2023. Maria Lindqvist named the boat &#34;Hope&#34; in 2024. The council will open a café in 2031.&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <defaultgrade>0</defaultgrade>
  </question>
  <question type="multichoice">
    <name><text>1. When did Margaret Dunn design the tower?</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;When did Margaret Dunn design the tower?&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;Margaret Dunn designed the tower in 1862.&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
    <answer fraction="100" format="html"><text>in 1862</text></answer>
    <answer fraction="0" format="html"><text>in 1850</text></answer>
    <answer fraction="0" format="html"><text>in 1857</text></answer>
    <answer fraction="0" format="html"><text>in 1844</text></answer>
  </question>
  <question type="multichoice">
    <name><text>2. Why did three keepers clean the lens every morning?</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;Why did three keepers clean the lens every morning?&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;They cleaned the lens every morning because salt dimmed the glass.&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
    <answer fraction="100" format="html"><text>because salt dimmed the glass</text></answer>
    <answer fraction="0" format="html"><text>because salt dimmed the stone</text></answer>
    <answer fraction="0" format="html"><text>because salt dimmed the plastic</text></answer>
    <answer fraction="0" format="html"><text>because salt dimmed the steel</text></answer>
  </question>
  <question type="multichoice">
    <name><text>3. What is the Skerry Light?</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;What is the Skerry Light?&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;The Skerry Light is a stone lighthouse on the west coast of Scotland.&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
    <answer fraction="0" format="html"><text>a stone lighthouse on the west coast of England</text></answer>
    <answer fraction="0" format="html"><text>a stone lighthouse on the west coast of Ireland</text></answer>
    <answer fraction="100" format="html"><text>a stone lighthouse on the west coast of Scotland</text></answer>
    <answer fraction="0" format="html"><text>a stone lighthouse on the west coast of Wales</text></answer>
  </question>
  <question type="gapselect">
    <name><text>4. _____ struck the reef in 1903.</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;[[1]] struck the reef in 1903.&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;A Norwegian ship struck the reef in 1903.&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <shuffleanswers>1</shuffleanswers>
    <selectoption><text>A Norwegian ship</text><group>1</group></selectoption>
    <selectoption><text>A Swedish ship</text><group>1</group></selectoption>
    <selectoption><text>A Danish ship</text><group>1</group></selectoption>
    <selectoption><text>A Finnish ship</text><group>1</group></selectoption>
  </question>
  <question type="truefalse">
    <name><text>5. Ivan Ivanovich Sokolov named the boat &#34;Hope&#34; in 2024.</text></name>
    <questiontext format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;ltr&#34;&gt;Ivan Ivanovich Sokolov named the boat &#34;Hope&#34; in 2024.&lt;/span&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p dir=&#34;ltr&#34;&gt;&lt;span class=&#34;nolink&#34; dir=&#34;ltr&#34;&gt;Maria Lindqvist named the boat &#34;Hope&#34; in 2024.&lt;/span&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <answer fraction="0" format="plain_text"><text>true</text><feedback format="html"><text></text></feedback></answer>
    <answer fraction="100" format="plain_text"><text>false</text><feedback format="html"><text></text></feedback></answer>
  </question>
</quiz>
