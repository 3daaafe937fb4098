<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="roofs" tilewidth="96" tileheight="96" tilecount="12" columns="12">
 <image source="roofs.png" width="1152" height="96" />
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
</tileset>
