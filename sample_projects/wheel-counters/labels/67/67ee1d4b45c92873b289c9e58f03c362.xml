<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="93803e5e0f90">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="325.7" y="240.9" width="271.0" height="48.5" angle="4.8" reading="63160550" id="2e8f3e58f753459ea784050f036b5867"/>
</labels>
