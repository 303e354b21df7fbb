<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="faf077b5f0cd">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="252.8" y="117.0" width="155.6" height="37.7" reading="NORDAMP" id="2c15ce51a4a24c1087b2a15fd7c77878"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="466.9" y="119.1" width="111.2" height="32.4" reading="DS-862" id="07e2e94c74264e58a5da2be93746a226"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="262.5" y="190.2" width="293.8" height="79.7" angle="0.1" reading="040.9" id="06d76fd0adbb44af83669318101c7161"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="260.1" y="305.8" width="35.4" height="35.2" reading="on" id="e4b878dda573490f8b17e5495db91b78"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="333.0" y="306.3" width="35.6" height="35.3" reading="fault" id="e0ce96667be04bdab8de50a64808ed1f"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="273.0" y="381.5" width="266.0" height="65.6" reading="6863062545" id="da48af224e1b49cca3f60ffcd877c1c1"/>
</labels>
