<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="52446ae7a94a">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="274.0" y="83.9" width="132.1" height="40.3" reading="Kelmet" id="4fb91365622949069532d6bce561e422"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="479.9" y="83.7" width="107.5" height="34.1" reading="DT-310" id="ce247fcd8d7f46a5855347575259e9d8"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="275.0" y="157.5" width="293.4" height="79.0" angle="359.0" reading="728641" id="b3458af520514f8eb02746b6f971e136"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="277.6" y="274.9" width="35.6" height="34.8" reading="off" id="e56ec108e0f34a4aba325ed50188b4f2"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="350.7" y="273.5" width="35.3" height="34.8" reading="off" id="245daf9a520b4019b6803eed33140ebf"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="294.7" y="343.6" width="259.3" height="64.5" reading="7700363677" id="71a2084e0df94e0585aa0cd1d8e1051d"/>
</labels>
