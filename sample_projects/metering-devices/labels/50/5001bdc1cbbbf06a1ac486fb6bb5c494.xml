<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="fb160e72d6d2">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="214.1" y="121.6" width="145.9" height="35.3" reading="NORDAMP" id="4934a61786754e72a653abaf34cb93b7"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="414.6" y="126.5" width="101.7" height="29.7" reading="DS-862" id="3d761bd8e813415db9176893c679dcf2"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="223.3" y="188.8" width="275.0" height="72.3" angle="0.6" reading="06925" id="00a64593deb0456f88162959e556c91a"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="221.1" y="293.7" width="33.9" height="32.8" reading="off" id="1edf18c90e714488b8b7bcaac9c2f971"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="290.9" y="294.4" width="33.6" height="32.7" reading="fault" id="5207572818a34a7c8049b8c79ecd0d7c"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="233.6" y="364.2" width="252.3" height="60.5" reading="0877478969" id="4b0b367c10234f9e8d2d0c89254387c9"/>
</labels>
