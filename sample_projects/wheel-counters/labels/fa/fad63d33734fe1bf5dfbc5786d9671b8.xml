<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="ef0362d2963e">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="277.7" y="279.9" width="301.7" height="51.7" angle="110.1" reading="00437642" id="f4a633db36744395b99b325491a6e82d"/>
</labels>
