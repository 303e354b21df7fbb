<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="469c85275b37">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="298.1" y="114.8" width="125.2" height="37.9" reading="Kelmet" id="09ae161394684e95a423fbfa917a393e"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="492.2" y="118.3" width="110.2" height="33.0" reading="DS-862" id="b7bbfa796e5d44d59ffe00f2e5ec3aec"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="293.3" y="189.0" width="284.7" height="79.6" angle="1.0" reading="-0029.2" id="2adf203cca2e4100bef77ba672c8d2ec"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="288.3" y="301.3" width="34.5" height="35.5" reading="off" id="b45b5b9f55a84d5da313108561ca9b5d"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="357.9" y="303.1" width="35.0" height="35.8" reading="off" id="3d3566a29bf1439cb5310b8b12223ccf"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="298.2" y="376.3" width="258.3" height="71.7" reading="2769308797" id="bcd5d5d95c44470f8543227a5a354518"/>
</labels>
