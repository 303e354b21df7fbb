<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="bbd07511e418">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="322.4" y="268.9" width="241.8" height="38.2" angle="347.9" reading="89923353" id="bac0a4411dbe4514a3d89f3b95ca1d52"/>
</labels>
