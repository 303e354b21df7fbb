<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="6e73cff1bc7a">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="169.9" y="247.7" width="287.6" height="47.8" angle="344.9" reading="85900670" id="d375215852b44a3b9294a84f46db1a67"/>
</labels>
