<?xml version='1.0' encoding='UTF-8'?>
<project format="1" id="e194d7919f104ef59a217f065cf13da0" name="Metering devices">
  <class name="maker" kind="state" colour="#2f9bff" id="c91619be28a84e47aa74ebc22023ba36">
    <value>VOLTARA</value>
    <value>Kelmet</value>
    <value>NORDAMP</value>
  </class>
  <class name="model" kind="state" colour="#ff9f1c" id="d92ecca66094435f8197f4272f6d82be">
    <value>DT-310</value>
    <value>DS-862</value>
    <value>MX-47</value>
  </class>
  <class name="power lamp" kind="state" colour="#2ec27e" id="90723cacb246434cbb837e60edb2e18c">
    <value>on</value>
    <value>off</value>
  </class>
  <class name="run lamp" kind="state" colour="#f0508c" id="0370a0f367d2442a98266443bdb9f2eb">
    <value>on</value>
    <value>off</value>
    <value>fault</value>
  </class>
  <class name="LCD" kind="digits" colour="#a879ff" id="c77da4b4bde64e80bea16ea8f75fe75a"/>
  <class name="barcode" kind="code" colour="#14c4d4" id="3ab1a390ffd7482ab092ec248fc1362e"/>
</project>
