<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="01b11f8923ad">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="141.7" y="43.1" width="524.1" height="514.7" reading="9.79" id="6cef7ff171ce466eaad1fddb7033d22c"/>
</labels>
