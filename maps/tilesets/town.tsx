<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="town" tilewidth="96" tileheight="96" tilecount="16" columns="16">
 <image source="town.png" width="1536" height="96" />
 <tile id="0" type="open" />
 <tile id="1" type="open" />
 <tile id="2" type="open" />
 <tile id="3" type="open" />
 <tile id="4" type="open" />
 <tile id="5" type="open" />
 <tile id="6" type="open" />
 <tile id="7" type="open" />
 <tile id="8" type="wall" />
 <tile id="9" type="wall" />
 <tile id="10" type="wall" />
 <tile id="11" type="wall" />
 <tile id="12" type="barrier" />
 <tile id="13" type="barrier" />
 <tile id="14" type="barrier" />
 <tile id="15" type="barrier" />
</tileset>
