<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="6587c2d6443b">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="289.4" y="117.8" width="118.5" height="39.2" reading="Kelmet" id="537b3e4a3ea449aeb348433a2b7aeec5"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="479.7" y="114.0" width="93.4" height="33.7" reading="MX-47" id="581fe4cc586b47d58da07f1a40d0b1e0"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="289.2" y="184.9" width="271.6" height="74.3" angle="358.4" reading="1577.37" id="26e1f500a652456f87fbc70e72a08b00"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="289.8" y="296.6" width="31.9" height="32.9" reading="on" id="735b88626ec44b5c9cc81dc0855867a3"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="356.4" y="295.2" width="32.4" height="33.2" reading="fault" id="b5f099b4c1d045e789af1b960adcf436"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="304.4" y="363.5" width="244.8" height="60.4" reading="4235347096" id="ac9e191ecf4c46c691dce083adcc4835"/>
</labels>
