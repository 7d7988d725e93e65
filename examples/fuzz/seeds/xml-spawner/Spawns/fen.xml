<?xml version="1.0"?>
<Spawns>
  <Points Team="2">
    <Name>Toads &amp; newts</Name>
    <UniqueId>0a1b2c3d-0000-4000-8000-00000000000f</UniqueId>
    <Map>Felucca</Map><CentreX>30</CentreX><CentreY>40</CentreY><CentreZ>0</CentreZ>
    <X>28</X><Y>38</Y><Width>4</Width><Height>5</Height>
    <Range>6</Range><MaxCount>4</MaxCount><MinDelay>5</MinDelay><MaxDelay>10</MaxDelay>
    <ProximityRange>3</ProximityRange><SequentialSpawning>1</SequentialSpawning><IsRunning>True</IsRunning>
    <Objects2>#WET;*Toad,{RND,1,3},big/Name/a toad/ADD/&lt;Gem/Hue/2&gt;:MX=3:SB=1:CA=1:DN=0.5:OBJ=SET,1/X/2:MX=1</Objects2>
  </Points>
  <Points>
    <Map>1</Map><CentreX>9</CentreX><CentreY>9</CentreY><CentreZ>-32768</CentreZ>
    <RegionName>Fen</RegionName><Objects>Toad=2:Newt=5</Objects>
  </Points>
</Spawns>
