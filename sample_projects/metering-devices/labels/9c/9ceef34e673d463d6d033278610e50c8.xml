<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="261880d27569">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="319.5" y="86.9" width="170.0" height="38.0" reading="VOLTARA" id="06032591968b41dd8da97aaeb0a8c061"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="540.6" y="88.7" width="108.1" height="32.7" reading="DT-310" id="df4ed6f0d762406896c44a2a75a4bdb7"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="337.3" y="160.2" width="290.9" height="79.5" angle="0.2" reading="790580" id="b62cbc769c6e40df9ca6588e2aa3e1b5"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="335.1" y="275.0" width="34.7" height="35.0" reading="on" id="d3e56628083b46d896a30aeae0f5fba2"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="406.8" y="275.7" width="35.1" height="35.2" reading="fault" id="32e3b8d18b9b4664bd803740b18bc725"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="347.9" y="350.1" width="262.7" height="66.4" reading="8070483976" id="08f9a25ee5ee4ae5a37e00c4b8de9270"/>
</labels>
