<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="73a4580dc239">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="129.5" y="70.5" width="507.7" height="501.1" reading="8.75" id="3f5c694cad92419dbbf05aafb160d846"/>
</labels>
