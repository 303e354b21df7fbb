<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="706233508aed">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="314.7" y="258.2" width="288.2" height="50.7" angle="349.9" reading="00122849" id="9d867bd8ea44479fa98d7f5b437f0ea4"/>
</labels>
