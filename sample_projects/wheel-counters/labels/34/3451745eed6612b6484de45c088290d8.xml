<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="fef1118d4f70">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="226.5" y="248.0" width="273.4" height="45.6" angle="357.4" reading="00771549" id="89ab9e11168b420da526832687d96fa3"/>
</labels>
