<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="0a2cf9614cf5">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="224.1" y="119.5" width="151.6" height="37.5" reading="NORDAMP" id="309d78bf6bc6497f8254869607730475"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="433.5" y="122.4" width="109.0" height="32.3" reading="DS-862" id="9878a39dd6ad42a387efae5828d8958b"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="236.3" y="192.6" width="285.6" height="78.4" angle="0.5" reading="230.95" id="ac9c1dbb48b342f98ffb38e817a39666"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="237.0" y="304.9" width="33.5" height="34.3" reading="on" id="2262002e7d224798b29a8fa32d014ec7"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="307.1" y="305.9" width="33.7" height="34.4" reading="fault" id="be8f40d3f99d4a41a3ff7c5af56b440a"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="252.2" y="378.0" width="253.9" height="64.6" reading="6569280092" id="515ab052c58c4f62a3378cbf57022c18"/>
</labels>
