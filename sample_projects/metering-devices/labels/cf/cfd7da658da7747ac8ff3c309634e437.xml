<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="85387ab74dac">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="245.6" y="109.2" width="157.5" height="42.3" reading="NORDAMP" id="18b8fdcab06d4f7d8d13660662feecb4"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="466.5" y="106.9" width="97.9" height="34.8" reading="MX-47" id="910c7ac87d7e46dd98a4e5908009a122"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="262.0" y="181.4" width="287.8" height="76.7" angle="358.1" reading="00996.9" id="272bba3e22fc4f9f8074651abc9c8e74"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="266.5" y="296.7" width="35.4" height="33.9" reading="off" id="503e2c59be6f432b88561da989dbcd5d"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="337.9" y="294.3" width="35.0" height="33.9" reading="on" id="a61f79262a3b4f5e86afe5635848b56d"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="284.8" y="358.7" width="252.0" height="65.1" reading="1768579170" id="81a332bc3efd4263a9ccbcbaab06ff30"/>
</labels>
