<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="4c58f9ebd7b9">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="321.1" y="90.7" width="126.5" height="40.0" reading="Kelmet" id="6eee8079a3bd420ea9d270fa9d56d143"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="521.6" y="98.7" width="95.5" height="33.6" reading="MX-47" id="c6123fe44c454e1caf07ad8863413305"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="319.5" y="165.3" width="280.0" height="76.0" angle="1.3" reading="848835" id="3aeb1efc60a74943b76e34252b3e1404"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="317.7" y="273.5" width="33.7" height="33.4" reading="off" id="5e8d1f201ace4fdf9340e55a25a20c04"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="387.3" y="274.9" width="33.8" height="33.4" reading="on" id="42bb668962684cc1a6332fca22030189"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="331.1" y="344.3" width="247.4" height="60.7" reading="9454048230" id="f0c11f268b054fa49b35a1b2f41e6b87"/>
</labels>
