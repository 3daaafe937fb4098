<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="levels" tilewidth="96" tileheight="96" tilecount="10" columns="10">
 <image source="levels.png" width="960" height="96" />
 <tile id="0" type="level_mark">
  <properties>
   <property name="level" type="int" value="0" />
  </properties>
 </tile>
 <tile id="1" type="level_mark">
  <properties>
   <property name="level" type="int" value="1" />
  </properties>
 </tile>
 <tile id="2" type="level_mark">
  <properties>
   <property name="level" type="int" value="2" />
  </properties>
 </tile>
 <tile id="3" type="level_mark">
  <properties>
   <property name="level" type="int" value="3" />
  </properties>
 </tile>
 <tile id="4" type="level_mark">
  <properties>
   <property name="level" type="int" value="4" />
  </properties>
 </tile>
 <tile id="5" type="level_mark">
  <properties>
   <property name="level" type="int" value="5" />
  </properties>
 </tile>
 <tile id="6" type="level_mark">
  <properties>
   <property name="level" type="int" value="6" />
  </properties>
 </tile>
 <tile id="7" type="level_mark">
  <properties>
   <property name="level" type="int" value="7" />
  </properties>
 </tile>
 <tile id="8" type="level_mark">
  <properties>
   <property name="level" type="int" value="8" />
  </properties>
 </tile>
 <tile id="9" type="level_mark">
  <properties>
   <property name="level" type="int" value="9" />
  </properties>
 </tile>
</tileset>
