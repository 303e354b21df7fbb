<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="e0c1d3dfc496">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="245.5" y="92.9" width="170.9" height="39.2" reading="VOLTARA" id="ea88e89ab09042e98e3341175eebfc1d"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="466.2" y="98.0" width="109.3" height="33.1" reading="DS-862" id="1b4fe8bcef89440da11d5a481ff69699"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="265.4" y="167.4" width="288.9" height="78.4" angle="0.7" reading="17117.9" id="62d6d5182f5d4a8db76f892b17830144"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="264.8" y="279.9" width="34.2" height="34.5" reading="off" id="957d2dd8d48f462696baa5a866847d5b"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="336.4" y="280.9" width="34.4" height="34.6" reading="off" id="ba5f01b3369f4596b1cedb40f1403721"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="279.4" y="353.5" width="257.2" height="63.8" reading="1132204601" id="e57c15f11e7341b7bae54832e3232a39"/>
</labels>
