<?xml version='1.0' encoding='UTF-8'?>
<project format="1" id="659eb467afde4e26ac0bbb7c953f8003" name="Wheel counters">
  <class name="counter" kind="digits" colour="#2f9bff" id="ace171c4a1514acfb62fd7f2758fa997" unit="m³" digit-count="8" decimals="3"/>
</project>
