<?xml version='1.0' encoding='UTF-8'?>
<project format="1" id="f83e2fb8374f44d39bff27237a80bee3" name="Pressure gauges">
  <class name="pressure" kind="dial" colour="#2f9bff" id="3bb5bd7a344d442db0667fa2818ae1a7" unit="bar" minimum="0" maximum="10"/>
</project>
