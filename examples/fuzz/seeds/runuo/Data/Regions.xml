<ServerRegions><Facet name="Felucca">
<region name="Fen" priority="50"><rect x="20" y="30" width="40" height="25" zmin="-5"/><zrange min="0" max="20"/><go x="1" y="2" z="3"/>
<region name="Hut"><rect x1="21" y1="31" x2="25" y2="35"/><spawning><object id="1" type="Toad" amount="2"/></spawning></region>
</region></Facet></ServerRegions>
