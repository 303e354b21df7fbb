<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="b6c6f9aacfcd">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="258.2" y="93.1" width="128.1" height="42.4" reading="Kelmet" id="5f3ed4da1a2b4d0981d83f1740a2cf86"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="460.6" y="104.8" width="98.7" height="35.9" reading="MX-47" id="df3c75a2f0434c2f9c411eed2b61eaff"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="252.5" y="171.3" width="287.0" height="78.1" angle="2.8" reading="319.6" id="be95b8a8c5d041a6a3aae8c8fa8acb12"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="246.4" y="277.9" width="35.8" height="35.9" reading="off" id="6c86ed0ea07e49d38dac99e528a89220"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="317.5" y="281.6" width="35.9" height="36.0" reading="off" id="a1bb275e540046d5b98df0771dc5899d"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="255.6" y="352.4" width="260.5" height="74.9" reading="8990881912" id="05de72a862274b4c92fcb03499edbfba"/>
</labels>
