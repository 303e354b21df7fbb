<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="c348e0640992">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="223.9" y="240.4" width="284.0" height="45.9" angle="354.9" reading="90470894" id="bae3ac30bdd24741a462805413db9f42"/>
</labels>
