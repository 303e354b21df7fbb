<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="c71faa4d592f">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="217.4" y="118.8" width="135.7" height="38.4" reading="NORDAMP" id="14ae27f95f1241fea8b101192a0c2daa"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="410.4" y="115.2" width="89.4" height="32.4" reading="MX-47" id="41542b29b3a9439c83fb8b77bb94023f"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="226.3" y="183.1" width="260.5" height="71.3" angle="358.4" reading="119.1" id="fd88c4f587cc420d9b52b20e365e7de0"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="225.1" y="290.3" width="30.6" height="31.6" reading="off" id="eabc40e5be6145ee96e22005cd1be750"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="288.9" y="289.1" width="31.0" height="31.9" reading="fault" id="5d71fefc96774c06b2bcd016fe7605fb"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="237.2" y="356.0" width="236.2" height="57.4" reading="4792290454" id="4af8f2bcbdbc4813b26f2137406d9f50"/>
</labels>
