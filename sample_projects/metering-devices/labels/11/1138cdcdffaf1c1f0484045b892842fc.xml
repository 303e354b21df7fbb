<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="6855bd415a41">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="272.2" y="110.9" width="126.7" height="37.7" reading="Kelmet" id="7295bb2f4ce6459c84cf0380f2541df7"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="469.5" y="111.8" width="107.7" height="32.2" reading="DS-862" id="cc5a6a796204454ab49f196432df05f7"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="271.0" y="181.7" width="287.5" height="77.5" angle="359.5" reading="130464" id="f159c7d997474f90999e59d14b565cb6"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="270.8" y="296.3" width="34.2" height="34.4" reading="on" id="0569d4d66416448990f77803d242fc06"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="342.6" y="295.8" width="34.3" height="34.4" reading="fault" id="73ca447ed630418e8981a5312f0224fa"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="285.8" y="368.5" width="259.0" height="62.2" reading="3039242639" id="86c8291879374169a1912f8c53576602"/>
</labels>
