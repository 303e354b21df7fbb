<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="ac4f927898fe">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="260.2" y="91.0" width="179.9" height="46.2" reading="VOLTARA" id="c788a557bcc94d13a4c2ccd6cb078dea"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="496.3" y="87.4" width="100.7" height="37.0" reading="MX-47" id="85525e31e25240e28d524fd72a38db69"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="286.5" y="166.4" width="296.8" height="79.8" angle="357.4" reading="04738.3" id="0d313276e04b4672ae455801ad14f8ff"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="291.6" y="287.8" width="37.0" height="36.0" reading="off" id="1cb6c8f0157042dd9077c15f314bc97d"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="365.5" y="284.3" width="36.5" height="35.9" reading="on" id="cb4ba524db3341d2b302aa815c3454ae"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="311.0" y="349.4" width="261.5" height="72.0" reading="9444028182" id="ec2e753f25634b92b3a31ff5b515928a"/>
</labels>
