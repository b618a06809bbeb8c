<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="stone" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="stone.png" width="128" height="16"/>
 <tile id="1">
  <objectgroup>
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <properties>
   <property name="ledge" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="Spike">
  <objectgroup>
   <object id="1" x="0" y="6" width="16" height="10"/>
  </objectgroup>
 </tile>
 <tile id="4" type="Ladder"/>
 <tile id="5" type="Spring">
  <properties>
   <property name="power" type="int" value="500"/>
  </properties>
 </tile>
</tileset>
