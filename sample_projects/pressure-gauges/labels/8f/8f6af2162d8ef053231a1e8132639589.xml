<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="e8d8c66854b9">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="122.8" y="64.8" width="507.0" height="496.3" reading="8.74" id="19e6bd02ce3c451a9291fc51e9d5ba59"/>
</labels>
