<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name></name>
    <message>
        <source>&amp;Box</source>
        <translation>标注框(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Model</source>
        <translation>模型(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Photo</source>
        <translation>照片(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Round</source>
        <translation>抄表(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>1. Your meters, if you have a list</source>
        <translation>1. 仪表台账（可选）</translation>
    </message>
    <message>
        <source>2. This round&apos;s photos</source>
        <translation>2. 本批次的照片</translation>
    </message>
    <message>
        <source>A CSV file or a workbook with their ids, and perhaps last readings, ranges and limits.</source>
        <translation>CSV 文件或 Excel 工作簿，须有表号，还可以有上次读数、量程和限值。</translation>
    </message>
    <message>
        <source>A barcode or QR code. Just draw a box: a trained model finds and decodes it.</source>
        <translation>条形码或二维码。只需画框，训练后的模型会找到并解码。</translation>
    </message>
    <message>
        <source>A box belongs to no class</source>
        <translation>框不属于任何类别</translation>
    </message>
    <message>
        <source>A box has no reading</source>
        <translation>框没有读数</translation>
    </message>
    <message>
        <source>A box is under 4 pixels across</source>
        <translation>框的宽或高不足 4 像素</translation>
    </message>
    <message>
        <source>A box reaches beyond the photo</source>
        <translation>框超出了照片</translation>
    </message>
    <message>
        <source>A character may be missing or misread.</source>
        <translation>可能有字符缺失或读错。</translation>
    </message>
    <message>
        <source>A class&apos;s settings</source>
        <translation>类别的设置</translation>
    </message>
    <message>
        <source>A dashed box here holds someone&apos;s work. Accept or delete it first.</source>
        <translation>这里的虚线框含有人工填写的内容，请先采纳或删除。</translation>
    </message>
    <message>
        <source>A detector that learns its anchors, for very wide nameplates beside tiny lamps.</source>
        <translation>自行学习锚框的检测器，适合很宽的铭牌和很小的指示灯。</translation>
    </message>
    <message>
        <source>A dial whose class gives no divisions is taken to have {count}.</source>
        <translation>类别未设置分度数的表盘按 {count} 格计算。</translation>
    </message>
    <message>
        <source>A digit inside the row is dark.</source>
        <translation>示数中间有一位不亮。</translation>
    </message>
    <message>
        <source>A false find</source>
        <translation>误检</translation>
    </message>
    <message>
        <source>A folder with the networks and their description, for other programs.</source>
        <translation>一个包含网络及其说明的文件夹，供其他程序使用。</translation>
    </message>
    <message>
        <source>A folder with the photos and boxes. This format cannot hold readings.</source>
        <translation>一个包含照片和框的文件夹。此格式无法保存读数。</translation>
    </message>
    <message>
        <source>A folder with the photos, boxes and readings.</source>
        <translation>一个包含照片、框和读数的文件夹。</translation>
    </message>
    <message>
        <source>A gauge with a needle. Draw a box around it and type the value.</source>
        <translation>指针式仪表。框住表盘后输入示值。</translation>
    </message>
    <message>
        <source>A large detector for many classes of many sizes.</source>
        <translation>大型检测器，适合类别多、大小不一的目标。</translation>
    </message>
    <message>
        <source>A lighter detector, made to find small gauges.</source>
        <translation>更轻量的检测器，专为寻找小表盘设计。</translation>
    </message>
    <message>
        <source>A line of print, such as a serial number. Draw a box and type what it says.</source>
        <translation>一行印刷文字，例如表号。画框后输入其内容。</translation>
    </message>
    <message>
        <source>A mirrored photo cannot be saved as a label, since it would teach mirrored digits.</source>
        <translation>镜像照片不能保存为标注，否则模型会学到左右颠倒的数字。</translation>
    </message>
    <message>
        <source>A model is judged on labelled photos that it has not seen. Label some on the Label tab.</source>
        <translation>评估模型需要它未见过的已标注照片。请在“标注”页标注一些。</translation>
    </message>
    <message>
        <source>A name needs between 1 and {longest_name} characters.</source>
        <translation>名称须为 1 至 {longest_name} 个字符。</translation>
    </message>
    <message>
        <source>A photo may have {count} MB at most.</source>
        <translation>照片不能超过 {count} MB。</translation>
    </message>
    <message>
        <source>A photo of this project</source>
        <translation>本项目的照片</translation>
    </message>
    <message>
        <source>A photo passes unchecked when the model is sure of every reading in it.</source>
        <translation>模型对一张照片中的所有读数都有把握时，该照片自动通过，无需人工核对。</translation>
    </message>
    <message>
        <source>A photo to read</source>
        <translation>选择要识别的照片</translation>
    </message>
    <message>
        <source>A reading has another number of digits than its class</source>
        <translation>读数的位数与其类别不符</translation>
    </message>
    <message>
        <source>A reading has at most {longest_reading} characters.</source>
        <translation>读数最多 {longest_reading} 个字符。</translation>
    </message>
    <message>
        <source>A reading is not a number</source>
        <translation>读数不是数字</translation>
    </message>
    <message>
        <source>A reading of “{name}” has an unusual number of digits</source>
        <translation>“{name}”的某个读数位数异常</translation>
    </message>
    <message>
        <source>A second look gave another reading.</source>
        <translation>两次识别的结果不一致。</translation>
    </message>
    <message>
        <source>A second, unlike stream</source>
        <translation>第二路异构网络</translation>
    </message>
    <message>
        <source>A small, fast detector for a few large things in a photo.</source>
        <translation>小而快的检测器，适合照片中少量较大的目标。</translation>
    </message>
    <message>
        <source>A spreadsheet has rounded the id to {id}. Format that column as text.</source>
        <translation>表号已被电子表格舍入为 {id}，请把该列设为文本格式。</translation>
    </message>
    <message>
        <source>A tiny network that goes straight from one kind of dial to its value.</source>
        <translation>极小的网络，由同一种表盘直接得出数值。</translation>
    </message>
    <message>
        <source>A value is off its dial&apos;s scale</source>
        <translation>数值超出表盘量程</translation>
    </message>
    <message>
        <source>A wheel counter, LCD or LED display. Draw a box and type the reading.</source>
        <translation>字轮、液晶屏或数码管。画框后输入读数。</translation>
    </message>
    <message>
        <source>A wheel or pointer does not agree with the one to its right.</source>
        <translation>有一位字轮或指针与它右边一位的进位关系对不上。</translation>
    </message>
    <message>
        <source>A wheel that stands between two digits is right as either, so 00024 for 00023 may be no mistake.</source>
        <translation>字轮处于半字时，读成前后两个数都算对，因此把 00023 读成 00024 不一定是错误。</translation>
    </message>
    <message>
        <source>About MeterStudio</source>
        <translation>关于 MeterStudio</translation>
    </message>
    <message>
        <source>About {time} on this computer’s processor.</source>
        <translation>用本机处理器约需 {time}。</translation>
    </message>
    <message>
        <source>Accept</source>
        <translation>采纳</translation>
    </message>
    <message>
        <source>Accept (Enter)</source>
        <translation>确认（Enter）</translation>
    </message>
    <message>
        <source>Accept and go on</source>
        <translation>采纳并转到下一张</translation>
    </message>
    <message>
        <source>Accept readings that are at least {threshold:.1%} sure</source>
        <translation>置信度不低于 {threshold:.1%} 的读数自动通过</translation>
    </message>
    <message>
        <source>Accepted</source>
        <translation>已采纳</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>正确率</translation>
    </message>
    <message>
        <source>Adapt features to the anchor</source>
        <translation>按锚框自适应特征</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Add a class</source>
        <translation>添加类别</translation>
    </message>
    <message>
        <source>Add a class…</source>
        <translation>添加类别…</translation>
    </message>
    <message>
        <source>Add a folder to this round…</source>
        <translation>向本批次添加文件夹…</translation>
    </message>
    <message>
        <source>Add a folder, with its labels…</source>
        <translation>添加文件夹及其中的标注…</translation>
    </message>
    <message>
        <source>Add a meter</source>
        <translation>添加仪表</translation>
    </message>
    <message>
        <source>Add a meter…</source>
        <translation>添加仪表…</translation>
    </message>
    <message>
        <source>Add frames of a video…</source>
        <translation>从视频提取照片…</translation>
    </message>
    <message>
        <source>Add from a recent folder</source>
        <translation>从最近的文件夹添加</translation>
    </message>
    <message>
        <source>Add photos to this round…</source>
        <translation>向本批次添加照片…</translation>
    </message>
    <message>
        <source>Add photos…</source>
        <translation>添加照片…</translation>
    </message>
    <message>
        <source>Added {photos} and {boxes}.</source>
        <translation>已添加 {photos}和 {boxes}。</translation>
    </message>
    <message>
        <source>Added {photos}.</source>
        <translation>已添加 {photos}。</translation>
    </message>
    <message>
        <source>Adding photos</source>
        <translation>正在添加照片</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>高级</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>All classes</source>
        <translation>全部类别</translation>
    </message>
    <message>
        <source>All photos</source>
        <translation>全部照片</translation>
    </message>
    <message>
        <source>An SSH host that has MeterStudio, such as name@server. Your key must let you in.</source>
        <translation>装有 MeterStudio 的 SSH 主机，如 name@server。须能用你的密钥登录。</translation>
    </message>
    <message>
        <source>Anchors by mini-batch k-means++</source>
        <translation>用小批量 k-means++ 求锚框</translation>
    </message>
    <message>
        <source>Angle</source>
        <translation>角度</translation>
    </message>
    <message>
        <source>Another copy of your project</source>
        <translation>你的项目的另一份副本</translation>
    </message>
    <message>
        <source>Another labelled folder…</source>
        <translation>另一个已标注的文件夹…</translation>
    </message>
    <message>
        <source>Another photo of this meter is the one that counts.</source>
        <translation>该表以另一张照片的读数为准。</translation>
    </message>
    <message>
        <source>Another photo of this meter shows another reading.</source>
        <translation>该表的另一张照片读数不同。</translation>
    </message>
    <message>
        <source>Another project is being trained. This one can start when it ends.</source>
        <translation>另一个项目正在训练，结束后才能开始本项目。</translation>
    </message>
    <message>
        <source>Any class</source>
        <translation>任意类别</translation>
    </message>
    <message>
        <source>Apple GPU (MPS)</source>
        <translation>Apple GPU (MPS)</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>项目包</translation>
    </message>
    <message>
        <source>Archives and projects</source>
        <translation>项目包和项目</translation>
    </message>
    <message>
        <source>As its photo&apos;s box</source>
        <translation>与照片中的框相同</translation>
    </message>
    <message>
        <source>As shown</source>
        <translation>表上显示</translation>
    </message>
    <message>
        <source>Ask for a new photo of this meter.</source>
        <translation>请安排重新拍摄这块表。</translation>
    </message>
    <message>
        <source>Ask for the photo again.</source>
        <translation>请对方重新发送照片。</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>批大小</translation>
    </message>
    <message>
        <source>Best available</source>
        <translation>自动选择</translation>
    </message>
    <message>
        <source>Billing rounds</source>
        <translation>水表抄表计费</translation>
    </message>
    <message>
        <source>Both copies changed these</source>
        <translation>两份副本都修改了以下内容</translation>
    </message>
    <message>
        <source>Box fit (mAP50-95)</source>
        <translation>框的贴合度（mAP50-95）</translation>
    </message>
    <message>
        <source>Box score (mAP50)</source>
        <translation>定位得分（mAP50）</translation>
    </message>
    <message>
        <source>Box sizes, as a share of the photo&apos;s long side</source>
        <translation>框的大小（占照片长边的比例）</translation>
    </message>
    <message>
        <source>Boxes cut at the photo&apos;s edge</source>
        <translation>在照片边缘处裁剪的框</translation>
    </message>
    <message>
        <source>Boxes on this photo</source>
        <translation>这张照片上的框</translation>
    </message>
    <message>
        <source>Boxes per class</source>
        <translation>各类别的框数</translation>
    </message>
    <message>
        <source>Boxes show here once photos are labelled.</source>
        <translation>标注照片后，框会显示在这里。</translation>
    </message>
    <message>
        <source>Boxes that the project already has</source>
        <translation>项目中已有的框</translation>
    </message>
    <message>
        <source>Boxes whose class is in no data.yaml or classes.txt, and is named by its number</source>
        <translation>类别不在 data.yaml 或 classes.txt 中、以编号命名的框</translation>
    </message>
    <message>
        <source>Brightness</source>
        <translation>亮度</translation>
    </message>
    <message>
        <source>Brightness and contrast</source>
        <translation>亮度和对比度</translation>
    </message>
    <message>
        <source>Browse for a photo of this project</source>
        <translation>浏览本项目的照片</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
    <message>
        <source>By class</source>
        <translation>按类别</translation>
    </message>
    <message>
        <source>By digit</source>
        <translation>按数位</translation>
    </message>
    <message>
        <source>By reading</source>
        <translation>按读数</translation>
    </message>
    <message>
        <source>Camera</source>
        <translation>摄像头</translation>
    </message>
    <message>
        <source>Camera {number}</source>
        <translation>摄像头 {number}</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Cancelled. Nothing was exported.</source>
        <translation>已取消，未导出任何内容。</translation>
    </message>
    <message>
        <source>Cancelled. Nothing was imported.</source>
        <translation>已取消，未导入任何内容。</translation>
    </message>
    <message>
        <source>Categories that only group others, left out</source>
        <translation>仅用于分组的类别，未导入</translation>
    </message>
    <message>
        <source>Change a box&apos;s class</source>
        <translation>更改标注框的类别</translation>
    </message>
    <message>
        <source>Change a box&apos;s scale</source>
        <translation>更改标注框的量程设置</translation>
    </message>
    <message>
        <source>Change a class</source>
        <translation>修改类别</translation>
    </message>
    <message>
        <source>Change labels</source>
        <translation>修改标注</translation>
    </message>
    <message>
        <source>Change the meter</source>
        <translation>修改表号</translation>
    </message>
    <message>
        <source>Change the time</source>
        <translation>修改时间</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>更改…</translation>
    </message>
    <message>
        <source>Channel and spatial attention (CBAM)</source>
        <translation>通道和空间注意力（CBAM）</translation>
    </message>
    <message>
        <source>Character</source>
        <translation>字符</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>核对</translation>
    </message>
    <message>
        <source>Check it</source>
        <translation>请核对</translation>
    </message>
    <message>
        <source>Check it.</source>
        <translation>请核对。</translation>
    </message>
    <message>
        <source>Check that no digit is missing, and where the point is.</source>
        <translation>请核对是否漏位，以及小数点的位置。</translation>
    </message>
    <message>
        <source>Check that no digit is missing, or set the class&apos;s number of digits.</source>
        <translation>请核对是否漏位，或设置该类别的位数。</translation>
    </message>
    <message>
        <source>Check that the box holds the whole display.</source>
        <translation>请确认标注框包含完整的显示区域。</translation>
    </message>
    <message>
        <source>Check that the display is switched on.</source>
        <translation>请确认显示屏已点亮。</translation>
    </message>
    <message>
        <source>Check that the meter is upright in the photo.</source>
        <translation>请确认照片中的仪表是正立的。</translation>
    </message>
    <message>
        <source>Check the first digits and the decimal point. If they are right, there may be a leak.</source>
        <translation>请核对高位数字和小数点。如果无误，可能存在泄漏。</translation>
    </message>
    <message>
        <source>Check the range on the dial, or make a class for each range.</source>
        <translation>请核对表盘上的量程，或为每种量程各建一个类别。</translation>
    </message>
    <message>
        <source>Check the reading and the meter in both.</source>
        <translation>请分别核对两张照片的读数和表号。</translation>
    </message>
    <message>
        <source>Check the reading and the meter. If a new meter was fitted, mark it as replaced.</source>
        <translation>请核对读数和表号。如果已换新表，请登记换表。</translation>
    </message>
    <message>
        <source>Check the reading, and the class&apos;s number of digits and decimals.</source>
        <translation>请核对读数，以及该类别的位数和小数位数。</translation>
    </message>
    <message>
        <source>Check the value against the dial. Take the photo from closer, or enter the range.</source>
        <translation>请对照表盘核对示值。可靠近重拍，或输入量程。</translation>
    </message>
    <message>
        <source>Check this row</source>
        <translation>核对此行</translation>
    </message>
    <message>
        <source>Check where the needle stands, and whether the gauge is faulty or overloaded.</source>
        <translation>请查看指针位置，并检查仪表是否故障或超量程。</translation>
    </message>
    <message>
        <source>Checked</source>
        <translation>已核对</translation>
    </message>
    <message>
        <source>Choices, notes and relations that belong to no shape, left out</source>
        <translation>不属于任何图形的选项、备注和关系，未导入</translation>
    </message>
    <message>
        <source>Choose a class</source>
        <translation>选择类别</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>选择文件夹…</translation>
    </message>
    <message>
        <source>Choose photos</source>
        <translation>选择照片</translation>
    </message>
    <message>
        <source>Chosen automatically</source>
        <translation>自动选择</translation>
    </message>
    <message>
        <source>Circles and masks, kept as their box</source>
        <translation>圆和掩膜（仅保留其框）</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Class column</source>
        <translation>类别列</translation>
    </message>
    <message>
        <source>Class settings</source>
        <translation>类别设置</translation>
    </message>
    <message>
        <source>Class settings…</source>
        <translation>类别设置…</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Clear the list</source>
        <translation>清空列表</translation>
    </message>
    <message>
        <source>Click a figure to see the photos behind it.</source>
        <translation>点击任一数值即可查看对应的照片。</translation>
    </message>
    <message>
        <source>Click a line to go through its photos.</source>
        <translation>点击一行即可逐张查看相关照片。</translation>
    </message>
    <message>
        <source>Click the right one in the photo.</source>
        <translation>请在照片中点击正确的那一个。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Close and lose them</source>
        <translation>关闭并放弃</translation>
    </message>
    <message>
        <source>Close-up</source>
        <translation>特写</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>条码</translation>
    </message>
    <message>
        <source>Colour</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>Comma: 1.234,5</source>
        <translation>逗号：1.234,5</translation>
    </message>
    <message>
        <source>Compare the dial with the meter&apos;s entry in the list.</source>
        <translation>请对照台账核对表盘。</translation>
    </message>
    <message>
        <source>Compare the id with the photo. If it is right, add the meter to the list.</source>
        <translation>请对照照片核对表号。如果无误，请把该表加入台账。</translation>
    </message>
    <message>
        <source>Compare the range and unit of the class or meter with the dial, and correct or clear them.</source>
        <translation>请对照表盘核对类别或表计的量程和单位，改正或清空。</translation>
    </message>
    <message>
        <source>Compare the reading with the meter.</source>
        <translation>请对照仪表核对读数。</translation>
    </message>
    <message>
        <source>Compare the reading with the photo, or take it again from straight ahead.</source>
        <translation>请对照照片核对读数，或从正面重拍。</translation>
    </message>
    <message>
        <source>Compare the reading with the photo.</source>
        <translation>请对照照片核对读数。</translation>
    </message>
    <message>
        <source>Compare the reading with the photo. Training on photos like this one makes the model surer.</source>
        <translation>请对照照片核对读数。用类似的照片训练可提高模型的置信度。</translation>
    </message>
    <message>
        <source>Compare the value with the numerals beside the needle.</source>
        <translation>请对照指针旁的刻度数字核对示值。</translation>
    </message>
    <message>
        <source>Compare the value with the photo. If it is right, accept it, and the report will list it.</source>
        <translation>请对照照片核对示值。如果无误请确认，报告中会列出该项。</translation>
    </message>
    <message>
        <source>Compare with</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>正在比较</translation>
    </message>
    <message>
        <source>Confidence</source>
        <translation>置信度</translation>
    </message>
    <message>
        <source>Confirmed empty</source>
        <translation>已确认无仪表</translation>
    </message>
    <message>
        <source>Conflict copies from a synced folder, merged in: {count:,}.</source>
        <translation>已合并同步文件夹中的冲突副本：{count:,} 个。</translation>
    </message>
    <message>
        <source>Conflicts</source>
        <translation>冲突</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Consumption</source>
        <translation>用量</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Contrast</source>
        <translation>对比度</translation>
    </message>
    <message>
        <source>Copy boxes</source>
        <translation>复制框</translation>
    </message>
    <message>
        <source>Copy the reading</source>
        <translation>复制读数</translation>
    </message>
    <message>
        <source>Corrected. “Save as label” teaches the model.</source>
        <translation>已修正。“存为标注”可让模型学习。</translation>
    </message>
    <message>
        <source>Counted: {passed:,} of {photos:,} passed, {wrong:,} of them wrongly. On other such photos, up to {most} in 100 could pass wrongly.</source>
        <translation>实测 {photos:,} 张，自动通过 {passed:,} 张，其中读错 {wrong:,} 张。换一批同类照片，每 100 张中读错却通过的可能多达 {most} 张。</translation>
    </message>
    <message>
        <source>Counting</source>
        <translation>正在统计</translation>
    </message>
    <message>
        <source>Create</source>
        <translation>创建</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Customer</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Cut-out dial</source>
        <translation>已裁出的表盘</translation>
    </message>
    <message>
        <source>Cut-out display</source>
        <translation>已裁出的显示区</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Dashed boxes are suggestions. Enter corrects the reading.</source>
        <translation>虚线框是建议。按 Enter 修改读数。</translation>
    </message>
    <message>
        <source>Dashed: {model}</source>
        <translation>虚线：{model}</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>小数点符号</translation>
    </message>
    <message>
        <source>Decimals</source>
        <translation>小数位数</translation>
    </message>
    <message>
        <source>Deformable layers C9 to C11</source>
        <translation>C9 至 C11 层用可变形卷积</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Delete a class</source>
        <translation>删除类别</translation>
    </message>
    <message>
        <source>Delete the run “{name}” and its model? This cannot be undone. Your labels stay.</source>
        <translation>删除训练记录“{name}”及其模型？此操作无法撤销，标注不受影响。</translation>
    </message>
    <message>
        <source>Delete the selected boxes</source>
        <translation>删除选中的框</translation>
    </message>
    <message>
        <source>Delete the selected meters</source>
        <translation>删除选中的仪表</translation>
    </message>
    <message>
        <source>Delete this class</source>
        <translation>删除此类别</translation>
    </message>
    <message>
        <source>Delete this round</source>
        <translation>删除本批次</translation>
    </message>
    <message>
        <source>Delete this run…</source>
        <translation>删除训练记录…</translation>
    </message>
    <message>
        <source>Delete “{name}” and its boxes on {photos}? You can undo this.</source>
        <translation>删除“{name}”及其在 {photos}上的框？此操作可以撤销。</translation>
    </message>
    <message>
        <source>Descriptions that are not a reading, left out</source>
        <translation>不是读数的描述（已略去）</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Detector</source>
        <translation>检测器</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>计算设备</translation>
    </message>
    <message>
        <source>Dial</source>
        <translation>指针表盘</translation>
    </message>
    <message>
        <source>Dial&apos;s scale</source>
        <translation>量程</translation>
    </message>
    <message>
        <source>Dials that were read more than two marks off, or missed.</source>
        <translation>示值误差超过两个分度或未检出的表盘。</translation>
    </message>
    <message>
        <source>Dials that were read one to two marks off.</source>
        <translation>示值误差为一至两个分度的表盘。</translation>
    </message>
    <message>
        <source>Dials that were read to within one mark of their scale.</source>
        <translation>示值误差不超过一个分度的表盘。</translation>
    </message>
    <message>
        <source>Digit {place}</source>
        <translation>第 {place} 位</translation>
    </message>
    <message>
        <source>Digits</source>
        <translation>数字读数</translation>
    </message>
    <message>
        <source>Digits per position</source>
        <translation>各数位的数字分布</translation>
    </message>
    <message>
        <source>Digits right</source>
        <translation>逐位正确率</translation>
    </message>
    <message>
        <source>Discard suggestions</source>
        <translation>丢弃建议</translation>
    </message>
    <message>
        <source>Discard this photo&apos;s suggestions</source>
        <translation>丢弃这张照片的建议</translation>
    </message>
    <message>
        <source>Divisions</source>
        <translation>分度数</translation>
    </message>
    <message>
        <source>Done.</source>
        <translation>完成。</translation>
    </message>
    <message>
        <source>Double-click a reading to correct it.</source>
        <translation>双击读数即可修正。</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Drag a box around the display, and type what it shows.</source>
        <translation>请框住显示区，并输入显示的读数。</translation>
    </message>
    <message>
        <source>Drag a box, or press {key} for a suggestion.</source>
        <translation>拖动画框，或按 {key} 获取建议。</translation>
    </message>
    <message>
        <source>Drag draws a box, or moves one. Shift+drag and Ctrl+click select several. The wheel zooms, and a right drag pans.</source>
        <translation>拖动可画框或移动框。Shift+拖动和 Ctrl+单击可多选。滚轮缩放，右键拖动平移。</translation>
    </message>
    <message>
        <source>Draw a box</source>
        <translation>画框</translation>
    </message>
    <message>
        <source>Draw a box to start with a counter, or add a class with +.</source>
        <translation>直接画框即可开始标注字轮，也可点 + 添加类别。</translation>
    </message>
    <message>
        <source>Drop a folder here. Each photo is matched to its meter by serial, barcode, or file or folder name.</source>
        <translation>把文件夹拖到这里。软件会按表号、条码、文件名或文件夹名，把照片对应到各块表。</translation>
    </message>
    <message>
        <source>Drop a photo of a meter here,
paste one, or browse for one.</source>
        <translation>把仪表照片拖到这里，
也可以粘贴或浏览选择。</translation>
    </message>
    <message>
        <source>Drop a photo on the window to read it.</source>
        <translation>把照片拖到窗口上即可识别。</translation>
    </message>
    <message>
        <source>Drop a video here, or start a camera.</source>
        <translation>把视频拖到这里，或启动摄像头。</translation>
    </message>
    <message>
        <source>Drop photos, a video, a folder or another tool&apos;s labels here,
or press Add at the top left.</source>
        <translation>把照片、视频、文件夹或其他工具的标注拖到这里，
或点左上角的“添加”。</translation>
    </message>
    <message>
        <source>Drop to add to the project</source>
        <translation>松开以添加到项目</translation>
    </message>
    <message>
        <source>Drop to add to this round</source>
        <translation>松开以加入本批次</translation>
    </message>
    <message>
        <source>Drop to evaluate on these labels</source>
        <translation>松开以用这些标注评估</translation>
    </message>
    <message>
        <source>Drop to import this meter list</source>
        <translation>松开以导入仪表台账</translation>
    </message>
    <message>
        <source>Drop to open this project</source>
        <translation>松开以打开此项目</translation>
    </message>
    <message>
        <source>Drop to read it</source>
        <translation>松开以识别</translation>
    </message>
    <message>
        <source>Drop to read them as a round</source>
        <translation>松开以新建抄表批次</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>创建副本</translation>
    </message>
    <message>
        <source>Duplicate the project</source>
        <translation>复制项目</translation>
    </message>
    <message>
        <source>Duplicate the project…</source>
        <translation>复制项目…</translation>
    </message>
    <message>
        <source>Duplicate the selected boxes</source>
        <translation>就地复制选中的框</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>ELU in place of ReLU</source>
        <translation>用 ELU 代替 ReLU</translation>
    </message>
    <message>
        <source>Each row is a labelled class, and each column what the model took it for.</source>
        <translation>每行是标注的类别，每列是模型判定的类别。</translation>
    </message>
    <message>
        <source>Earlier annotations of a photo that has several, left out</source>
        <translation>同一照片多份标注中较早的标注，未导入</translation>
    </message>
    <message>
        <source>Earlier warnings: {count}.</source>
        <translation>之前的警告：{count} 条。</translation>
    </message>
    <message>
        <source>Edit or add this meter…</source>
        <translation>编辑此表或加入台账…</translation>
    </message>
    <message>
        <source>Edit the meter</source>
        <translation>编辑仪表</translation>
    </message>
    <message>
        <source>Edit the reading</source>
        <translation>修改读数</translation>
    </message>
    <message>
        <source>Empty</source>
        <translation>无仪表</translation>
    </message>
    <message>
        <source>Enlarge the counter&apos;s box 1.1 times</source>
        <translation>将计度器的框放大到 1.1 倍</translation>
    </message>
    <message>
        <source>Enter saves. Type ? if unreadable.</source>
        <translation>按 Enter 保存。无法辨认请输入 ?。</translation>
    </message>
    <message>
        <source>Enter types a reading. 1 to 9 choose a class. Arrows nudge a box, by 10 pixels with Shift.</source>
        <translation>Enter 输入读数。1 至 9 选择类别。方向键微移框，按住 Shift 每次 10 像素。</translation>
    </message>
    <message>
        <source>Errors by position</source>
        <translation>各数位错误率</translation>
    </message>
    <message>
        <source>Evaluate</source>
        <translation>评估</translation>
    </message>
    <message>
        <source>Evaluating</source>
        <translation>正在评估</translation>
    </message>
    <message>
        <source>Exactly right</source>
        <translation>读数正确率</translation>
    </message>
    <message>
        <source>Exceptions</source>
        <translation>异常</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Export the rest</source>
        <translation>导出其余内容</translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>正在导出</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>February</source>
        <translation>2月</translation>
    </message>
    <message>
        <source>Figures</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>File names</source>
        <translation>文件名</translation>
    </message>
    <message>
        <source>Find moved photos</source>
        <translation>查找已移动的照片</translation>
    </message>
    <message>
        <source>Find moved photos…</source>
        <translation>查找已移动的照片…</translation>
    </message>
    <message>
        <source>Find the display by template matching</source>
        <translation>用模板匹配定位显示屏</translation>
    </message>
    <message>
        <source>Finding everything with no false finds, in one number. 1 is perfect.</source>
        <translation>综合衡量漏检和误检，满分为 1。</translation>
    </message>
    <message>
        <source>Finds each box, straightens it and reads it, starting from the starter models.</source>
        <translation>以内置模型为起点，找到每个框，摆正后识读。</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>First label some photos on the Label tab. Thirty are a good start.</source>
        <translation>请先在“标注”页标注一些照片，三十张左右即可开始。</translation>
    </message>
    <message>
        <source>Fit the photo</source>
        <translation>适应窗口</translation>
    </message>
    <message>
        <source>Flat {number}</source>
        <translation>{number} 室</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Found (recall)</source>
        <translation>检出率（召回率）</translation>
    </message>
    <message>
        <source>Free software under the MIT licence. It uses Qt under the LGPL.</source>
        <translation>本软件是采用 MIT 许可证的自由软件，所用的 Qt 采用 LGPL 许可证。</translation>
    </message>
    <message>
        <source>From a phone</source>
        <translation>手机上传</translation>
    </message>
    <message>
        <source>From photos to a list of readings</source>
        <translation>从照片到抄表清单</translation>
    </message>
    <message>
        <source>From the left</source>
        <translation>从左起</translation>
    </message>
    <message>
        <source>Further text fields of a shape, left out</source>
        <translation>图形的其余文本字段，未导入</translation>
    </message>
    <message>
        <source>Get its reading at once. You can also drop a photo here.</source>
        <translation>立即得到读数。也可以直接把照片拖到这里。</translation>
    </message>
    <message>
        <source>Getting the photos ready…</source>
        <translation>正在准备照片…</translation>
    </message>
    <message>
        <source>Give every box of “{name}” to this class, and delete “{name}”. You can undo this.</source>
        <translation>把“{name}”的所有框归入以下类别，并删除“{name}”。此操作可以撤销。</translation>
    </message>
    <message>
        <source>Go to</source>
        <translation>转到</translation>
    </message>
    <message>
        <source>Go to this meter&apos;s other photo</source>
        <translation>转到该表的另一张照片</translation>
    </message>
    <message>
        <source>HEIC or AVIF photos, which few other tools can open</source>
        <translation>HEIC 或 AVIF 照片，多数其他工具无法打开</translation>
    </message>
    <message>
        <source>Head them “left” and “top”, or “cx” and “cy”.</source>
        <translation>请将表头改为“left”和“top”，或“cx”和“cy”。</translation>
    </message>
    <message>
        <source>Health check</source>
        <translation>标注检查</translation>
    </message>
    <message>
        <source>Help with this tab</source>
        <translation>本页帮助</translation>
    </message>
    <message>
        <source>Hidden and system files or folders, left out: {count:,}</source>
        <translation>隐藏的和系统的文件或文件夹，已跳过：{count:,}</translation>
    </message>
    <message>
        <source>Hide or show the tags</source>
        <translation>隐藏或显示标签</translation>
    </message>
    <message>
        <source>High limit</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史记录</translation>
    </message>
    <message>
        <source>Hold the camera still for a moment.</source>
        <translation>请保持相机稳定片刻。</translation>
    </message>
    <message>
        <source>How far the model&apos;s answers are from the labels. It should fall, and then level off.</source>
        <translation>模型结果与标注的差距。正常情况下先下降，再趋于平稳。</translation>
    </message>
    <message>
        <source>How far the value is off on average, as a share of the whole scale.</source>
        <translation>示值误差的平均值，以占满量程的百分比表示。</translation>
    </message>
    <message>
        <source>How often each digit was labelled at each place. A model learns rare digits less well.</source>
        <translation>各数位上每个数字在标注中出现的次数。出现越少的数字，模型学得越差。</translation>
    </message>
    <message>
        <source>How often each digit was misread, counting from the left. The last wheel is usually the hardest.</source>
        <translation>从左数起各数位读错的比例。末位字轮通常最难读。</translation>
    </message>
    <message>
        <source>How to begin</source>
        <translation>入门指南</translation>
    </message>
    <message>
        <source>If it has moved, choose “Find moved photos” from the Photo menu.</source>
        <translation>如果照片已被移动，请在“照片”菜单中选择“查找已移动的照片”。</translation>
    </message>
    <message>
        <source>If the meter has a serial number or barcode, get it clearly into the photo.</source>
        <translation>如仪表上有表号或条形码，请拍清楚。</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>Import a meter list…</source>
        <translation>导入仪表台账…</translation>
    </message>
    <message>
        <source>Import labels or a table…</source>
        <translation>导入标注或表格…</translation>
    </message>
    <message>
        <source>Import labels…</source>
        <translation>导入标注…</translation>
    </message>
    <message>
        <source>Import readings</source>
        <translation>导入读数</translation>
    </message>
    <message>
        <source>Import the readings in {file}?</source>
        <translation>导入 {file} 中的读数吗？</translation>
    </message>
    <message>
        <source>Import your list as a CSV file or a workbook, or drop it here. It needs only a column of meter ids.</source>
        <translation>请导入 CSV 或 Excel 格式的台账，也可以直接拖到这里。只需有一列表号。</translation>
    </message>
    <message>
        <source>Importing</source>
        <translation>正在导入</translation>
    </message>
    <message>
        <source>In the photos&apos; order</source>
        <translation>按照片顺序</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Input size</source>
        <translation>输入尺寸</translation>
    </message>
    <message>
        <source>Into the folder</source>
        <translation>保存到文件夹</translation>
    </message>
    <message>
        <source>It beat {rival} on the same photos, and was put in use.</source>
        <translation>在相同照片上优于{rival}，训练结束时已自动启用。</translation>
    </message>
    <message>
        <source>It did not clearly beat {rival} on the same photos ({figures}), so it was not put in use.</source>
        <translation>在相同照片上没有明显优于{rival}（{figures}），因此未自动启用。</translation>
    </message>
    <message>
        <source>It does not fit the meter&apos;s later readings.</source>
        <translation>与该表之后的读数不符。</translation>
    </message>
    <message>
        <source>It does not have the digits expected of {name}.</source>
        <translation>位数与 {name} 应有的不符。</translation>
    </message>
    <message>
        <source>It ended before it could learn (steps taken: {count}). Resume it.</source>
        <translation>训练步数太少（仅 {count} 步），请继续训练。</translation>
    </message>
    <message>
        <source>It had not finished learning when it ended. Train for longer.</source>
        <translation>结束时效果仍在提升，请延长训练时间。</translation>
    </message>
    <message>
        <source>It had only {count} photos to learn from. Label thirty or more.</source>
        <translation>只有 {count} 张照片可供学习，请标注三十张以上。</translation>
    </message>
    <message>
        <source>It had too little time to learn (steps taken: {count}), as starting up counts too. Close other programs, and train for longer.</source>
        <translation>训练时间太短（仅训练 {count} 步），启动过程也占用时间。请关闭其他程序并延长训练时间。</translation>
    </message>
    <message>
        <source>It has no meter id, and is left out.</source>
        <translation>没有表号，已略过。</translation>
    </message>
    <message>
        <source>It has no reading.</source>
        <translation>没有读数。</translation>
    </message>
    <message>
        <source>It has other digits or decimals than the list gives.</source>
        <translation>位数或小数位数与台账不符。</translation>
    </message>
    <message>
        <source>It has risen by far more than usual.</source>
        <translation>用量远高于平时。</translation>
    </message>
    <message>
        <source>It is above the high limit.</source>
        <translation>高于上限。</translation>
    </message>
    <message>
        <source>It is below the low limit.</source>
        <translation>低于下限。</translation>
    </message>
    <message>
        <source>It is lower than the meter&apos;s earlier reading.</source>
        <translation>低于该表之前的读数。</translation>
    </message>
    <message>
        <source>It is lower than the previous reading.</source>
        <translation>小于上次读数。</translation>
    </message>
    <message>
        <source>It is not known which meter this is.</source>
        <translation>无法确定是哪块表。</translation>
    </message>
    <message>
        <source>It is so short that it may be one part of a longer row.</source>
        <translation>位数太少，可能只读到了一部分。</translation>
    </message>
    <message>
        <source>It is too small in the photo.</source>
        <translation>仪表在照片中太小。</translation>
    </message>
    <message>
        <source>It is unclear where the decimals begin.</source>
        <translation>看不清小数从哪一位开始。</translation>
    </message>
    <message>
        <source>It is unclear whether the “{mark}” in {number} is a decimal mark.</source>
        <translation>无法确定 {number} 中的“{mark}”是否为小数点。</translation>
    </message>
    <message>
        <source>It is unclear which class it is of.</source>
        <translation>无法确定它属于哪个类别。</translation>
    </message>
    <message>
        <source>It is unclear which class the readings are of: {names}.</source>
        <translation>无法确定读数属于哪个类别：{names}。</translation>
    </message>
    <message>
        <source>It is unclear which column has the readings: {titles}.</source>
        <translation>无法确定哪一列是读数：{titles}。</translation>
    </message>
    <message>
        <source>It is unclear which column names the photos: {titles}.</source>
        <translation>无法确定哪一列是照片名：{titles}。</translation>
    </message>
    <message>
        <source>It is unclear which way is up.</source>
        <translation>无法确定哪边朝上。</translation>
    </message>
    <message>
        <source>It jumps by far more than this meter usually does.</source>
        <translation>增量远超该表的通常水平。</translation>
    </message>
    <message>
        <source>It looks like none of the states that were labelled.</source>
        <translation>与已标注的各种状态都不像。</translation>
    </message>
    <message>
        <source>It may be another meter with a similar id.</source>
        <translation>可能是表号相近的另一块表。</translation>
    </message>
    <message>
        <source>It may be cut off by the edge of the photo.</source>
        <translation>可能被照片边缘截断。</translation>
    </message>
    <message>
        <source>It may be one part of a longer row that is partly hidden.</source>
        <translation>可能只是被部分遮挡的一行数字的一段。</translation>
    </message>
    <message>
        <source>It misses many boxes. Check that every meter is boxed, and in the same way on each photo.</source>
        <translation>漏检较多。请确认每块表都已画框，且各照片的画法一致。</translation>
    </message>
    <message>
        <source>It names no photo.</source>
        <translation>未写明照片。</translation>
    </message>
    <message>
        <source>It was already in use, and stayed so.</source>
        <translation>该模型当时已在使用，未作更改。</translation>
    </message>
    <message>
        <source>It will be sent once the token is right.</source>
        <translation>令牌正确后将自动发送。</translation>
    </message>
    <message>
        <source>It will stop after {time}, but needs about {needed}.</source>
        <translation>将在 {time}后停止，但此方法约需 {needed}。</translation>
    </message>
    <message>
        <source>It will take up to {time} in all.</source>
        <translation>全程最多 {time}。</translation>
    </message>
    <message>
        <source>Iterations</source>
        <translation>迭代次数</translation>
    </message>
    <message>
        <source>Its box already has {kept}, and not {other}.</source>
        <translation>它的框已有读数 {kept}，而不是 {other}。</translation>
    </message>
    <message>
        <source>Its boxes take no reading. Change their class&apos;s kind to digits first.</source>
        <translation>它的框不接受读数。请先把其类别的类型改为数字。</translation>
    </message>
    <message>
        <source>Its date</source>
        <translation>上次抄表日期</translation>
    </message>
    <message>
        <source>Its zero is taken to be at the top of the photo.</source>
        <translation>已假定零位在照片正上方。</translation>
    </message>
    <message>
        <source>Judge by its unit</source>
        <translation>按单位判断</translation>
    </message>
    <message>
        <source>Keep 15% of the labelled photos out of training, to test on.</source>
        <translation>将 15% 的已标注照片留作测试，不参与训练。</translation>
    </message>
    <message>
        <source>Keep both, to settle later</source>
        <translation>都保留，稍后处理</translation>
    </message>
    <message>
        <source>Keep mine</source>
        <translation>保留我的</translation>
    </message>
    <message>
        <source>Kept in</source>
        <translation>保存位置</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>Keyboard shortcuts…</source>
        <translation>快捷键…</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>LCD</source>
        <translation>液晶屏</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>Label a few photos with the needle here, and train again.</source>
        <translation>请标注几张指针在此位置的照片，然后重新训练。</translation>
    </message>
    <message>
        <source>Label a few photos with this state, and train again.</source>
        <translation>请标注几张此状态的照片，然后重新训练。</translation>
    </message>
    <message>
        <source>Label some of your own meters and train, to read them better.</source>
        <translation>标注自己的仪表照片并训练，读得更准。</translation>
    </message>
    <message>
        <source>Label some photos, and their figures and a health check show here.</source>
        <translation>标注一些照片后，这里会显示统计数据和标注检查。</translation>
    </message>
    <message>
        <source>Label ↓  Model →</source>
        <translation>标注 ↓  模型 →</translation>
    </message>
    <message>
        <source>Labelled after training</source>
        <translation>训练后新标注的照片</translation>
    </message>
    <message>
        <source>Labelled boxes that the model found.</source>
        <translation>标注的框中，被模型找到的比例。</translation>
    </message>
    <message>
        <source>Labelled photo</source>
        <translation>已标注的照片</translation>
    </message>
    <message>
        <source>Labelled photos on which the model disagrees: {count:,}.</source>
        <translation>标注与模型结果不一致的照片：{count:,} 张。</translation>
    </message>
    <message>
        <source>Labelled, not checked</source>
        <translation>已标注，未核对</translation>
    </message>
    <message>
        <source>Labels damaged</source>
        <translation>标注已损坏</translation>
    </message>
    <message>
        <source>Labels have changed since. Evaluate again to count them.</source>
        <translation>标注此后有改动。重新评估即可计入。</translation>
    </message>
    <message>
        <source>Labels, tables and archives</source>
        <translation>标注、表格和项目包</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言 (Language)</translation>
    </message>
    <message>
        <source>Last reading</source>
        <translation>上次读数</translation>
    </message>
    <message>
        <source>Last reading in the list</source>
        <translation>台账中的上次读数</translation>
    </message>
    <message>
        <source>Leading zeros</source>
        <translation>前导零</translation>
    </message>
    <message>
        <source>Learn each anchor&apos;s place and shape</source>
        <translation>学习锚框的位置和形状</translation>
    </message>
    <message>
        <source>Least sure first</source>
        <translation>置信度低的在前</translation>
    </message>
    <message>
        <source>Leave blank what you do not know. All of this can be changed later.</source>
        <translation>不清楚的项可以留空，以后随时可改。</translation>
    </message>
    <message>
        <source>Left to choose: {count:,}. Everything else merges by itself.</source>
        <translation>还有 {count:,} 项待选择，其余内容自动合并。</translation>
    </message>
    <message>
        <source>Let phones and other computers on this network connect. Only those who have the token can.</source>
        <translation>允许同一网络中的手机和其他电脑连接（须持有令牌）</translation>
    </message>
    <message>
        <source>Let λ follow the location error</source>
        <translation>λ 随位置误差变化</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>限值</translation>
    </message>
    <message>
        <source>Link photos, without copying them</source>
        <translation>只链接照片，不复制</translation>
    </message>
    <message>
        <source>List</source>
        <translation>台账</translation>
    </message>
    <message>
        <source>Lists of classes or photos, with no labels of their own: {names}</source>
        <translation>类别或照片清单，本身不含标注：{names}</translation>
    </message>
    <message>
        <source>Look at its mistakes on the Evaluate tab, mend wrong labels, and label more such photos.</source>
        <translation>请在“评估”页查看错例，改正错误的标注，并多标注一些类似照片。</translation>
    </message>
    <message>
        <source>Look for red wheels, a frame or a point, or set the number of decimals.</source>
        <translation>请查看红色字轮、小数框或小数点，或设置小数位数。</translation>
    </message>
    <message>
        <source>Looking for photos</source>
        <translation>正在查找照片</translation>
    </message>
    <message>
        <source>Looking for the photos</source>
        <translation>正在查找照片</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Low limit</source>
        <translation>下限</translation>
    </message>
    <message>
        <source>Magnifier</source>
        <translation>放大镜</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>使用手册</translation>
    </message>
    <message>
        <source>Many labels differ from what is clearly read in their photos. Check that each reading belongs to its photo, and is typed as the meter shows it.</source>
        <translation>许多标注与照片上清晰可读的读数不符。请核对读数与照片是否对应，并按表上显示的原样填写。</translation>
    </message>
    <message>
        <source>March</source>
        <translation>3月</translation>
    </message>
    <message>
        <source>Mark checked</source>
        <translation>标为已核对</translation>
    </message>
    <message>
        <source>Mark checked, or empty</source>
        <translation>标为已核对或无仪表</translation>
    </message>
    <message>
        <source>Mark empty</source>
        <translation>标为无仪表</translation>
    </message>
    <message>
        <source>Mark or unmark the needle</source>
        <translation>标出或取消标出指针</translation>
    </message>
    <message>
        <source>Masks, crops and previews, left out: {count:,}</source>
        <translation>掩膜、裁剪图和预览图，未导入：{count:,}</translation>
    </message>
    <message>
        <source>Masks, crowds and shapes in several parts, kept as their box</source>
        <translation>掩膜、群体和多段形状（仅保留其框）</translation>
    </message>
    <message>
        <source>Mean dial error</source>
        <translation>平均引用误差</translation>
    </message>
    <message>
        <source>Measured on {photos} held back from training.</source>
        <translation>根据未参与训练的 {photos}测得。</translation>
    </message>
    <message>
        <source>Memory ran out. Close other programs and resume, or train with a smaller width or input size.</source>
        <translation>内存已耗尽。请关闭其他程序后继续训练，或使用更小的宽度或输入尺寸。</translation>
    </message>
    <message>
        <source>Memory ran short. Training goes on with fewer pictures at a time.</source>
        <translation>内存不足。训练将继续，但每次处理更少的图片。</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>Merge another copy…</source>
        <translation>合并另一份副本…</translation>
    </message>
    <message>
        <source>Merge classes</source>
        <translation>合并类别</translation>
    </message>
    <message>
        <source>Merge this class into another…</source>
        <translation>合并到其他类别…</translation>
    </message>
    <message>
        <source>Merged. New photos: {new:,}; photos with changed labels: {changed:,}; conflicts left open: {open:,}.</source>
        <translation>合并完成。新增照片：{new:,}；标注有变化的照片：{changed:,}；未解决的冲突：{open:,}。</translation>
    </message>
    <message>
        <source>Merging</source>
        <translation>正在合并</translation>
    </message>
    <message>
        <source>Meter</source>
        <translation>表号</translation>
    </message>
    <message>
        <source>Meter id column</source>
        <translation>表号列</translation>
    </message>
    <message>
        <source>Meter id: from a barcode</source>
        <translation>表号：取自条形码</translation>
    </message>
    <message>
        <source>Meter id: from the file name</source>
        <translation>表号：取自文件名</translation>
    </message>
    <message>
        <source>Meter id: from the folder</source>
        <translation>表号：取自文件夹</translation>
    </message>
    <message>
        <source>Meter id: typed</source>
        <translation>表号：手动输入</translation>
    </message>
    <message>
        <source>Meter list</source>
        <translation>仪表台账</translation>
    </message>
    <message>
        <source>Meter {id}</source>
        <translation>表号 {id}</translation>
    </message>
    <message>
        <source>Meter {id} has a number of more than 15 digits.</source>
        <translation>表 {id} 的某个数值超过了 15 位。</translation>
    </message>
    <message>
        <source>Meter {id} has its low limit above its high limit.</source>
        <translation>表 {id} 的下限高于上限。</translation>
    </message>
    <message>
        <source>Meter {id} has more decimals than digits, or over 19 digits.</source>
        <translation>表 {id} 的小数位数多于总位数，或总位数超过 19。</translation>
    </message>
    <message>
        <source>Meter {id} is in the list already.</source>
        <translation>台账中已有表 {id}。</translation>
    </message>
    <message>
        <source>Meter {id} is listed twice. Its first row counts.</source>
        <translation>表 {id} 重复出现，以第一行为准。</translation>
    </message>
    <message>
        <source>Meter {id}: both copies changed it. Yours is kept, and the meter list shows theirs.</source>
        <translation>表 {id}：两份副本都作了修改。已保留你的版本，对方的版本可在台账中查看。</translation>
    </message>
    <message>
        <source>MeterStudio&apos;s path there</source>
        <translation>服务器上的程序路径</translation>
    </message>
    <message>
        <source>Metering devices</source>
        <translation>电能计量装置</translation>
    </message>
    <message>
        <source>Meters</source>
        <translation>台账</translation>
    </message>
    <message>
        <source>Meters in the list: {count:,}.</source>
        <translation>台账中共有 {count:,} 块表。</translation>
    </message>
    <message>
        <source>Meters in the table: {count:,}. New: {new:,}; changed: {changed:,}.</source>
        <translation>表格中共有 {count:,} 块表，新增 {new:,} 块，变更 {changed:,} 块。</translation>
    </message>
    <message>
        <source>Meters with no photo</source>
        <translation>漏抄的表</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>Mine</source>
        <translation>我的</translation>
    </message>
    <message>
        <source>Mine for the rest</source>
        <translation>其余保留我的</translation>
    </message>
    <message>
        <source>Mirrored</source>
        <translation>镜像</translation>
    </message>
    <message>
        <source>Missing photo files put back: {count:,}.</source>
        <translation>已补回丢失的照片文件：{count:,} 个。</translation>
    </message>
    <message>
        <source>Mistakes</source>
        <translation>错例</translation>
    </message>
    <message>
        <source>Mix-ups</source>
        <translation>类别混淆</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Model differs</source>
        <translation>与模型不一致</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Move or resize</source>
        <translation>移动或调整大小</translation>
    </message>
    <message>
        <source>My meters</source>
        <translation>我的仪表</translation>
    </message>
    <message>
        <source>NVIDIA GPU (CUDA)</source>
        <translation>NVIDIA GPU (CUDA)</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Name this run</source>
        <translation>为训练记录命名</translation>
    </message>
    <message>
        <source>Name this run…</source>
        <translation>为训练记录命名…</translation>
    </message>
    <message>
        <source>Needs a reading</source>
        <translation>缺少读数</translation>
    </message>
    <message>
        <source>Needs attention</source>
        <translation>需注意</translation>
    </message>
    <message>
        <source>Network</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>New class</source>
        <translation>新建类别</translation>
    </message>
    <message>
        <source>New or changed meters</source>
        <translation>新增或变更的仪表</translation>
    </message>
    <message>
        <source>New or changed photos of rounds</source>
        <translation>抄表批次中新增或变更的照片</translation>
    </message>
    <message>
        <source>New project</source>
        <translation>新建项目</translation>
    </message>
    <message>
        <source>New project…</source>
        <translation>新建项目…</translation>
    </message>
    <message>
        <source>New round…</source>
        <translation>新建批次…</translation>
    </message>
    <message>
        <source>Next labelled photo</source>
        <translation>下一张已标注照片</translation>
    </message>
    <message>
        <source>Next photo</source>
        <translation>下一张照片</translation>
    </message>
    <message>
        <source>No box of “{name}” has a state. Select its boxes and type what each shows.</source>
        <translation>“{name}”的框都没有状态。请选中这些框并输入各自的状态。</translation>
    </message>
    <message>
        <source>No dial has both a value and a range. Type the values, and set the class&apos;s range.</source>
        <translation>没有同时具备数值和量程的表盘。请输入数值，并设置类别的量程。</translation>
    </message>
    <message>
        <source>No digits can be made out.</source>
        <translation>看不清数字。</translation>
    </message>
    <message>
        <source>No faults were found in the labels. To look for mistyped readings too, choose “Suggest for all photos” on the Label tab.</source>
        <translation>未发现标注问题。如需进一步查找输错的读数，请在“标注”页选择“为所有照片给出建议”。</translation>
    </message>
    <message>
        <source>No label has taught this part of the scale.</source>
        <translation>这段刻度尚无标注样本。</translation>
    </message>
    <message>
        <source>No labelled photo is reserved for testing. Reserve some that the model has not seen.</source>
        <translation>没有留作测试的已标注照片。请预留一些模型没见过的照片。</translation>
    </message>
    <message>
        <source>No meter found. If the picture shows only a display or a dial, choose “Cut-out” above it.</source>
        <translation>未找到仪表。如果图片里只有显示区或表盘，请在上方选择“已裁出”。</translation>
    </message>
    <message>
        <source>No meter was found.</source>
        <translation>未找到仪表。</translation>
    </message>
    <message>
        <source>No needle can be made out.</source>
        <translation>看不清指针。</translation>
    </message>
    <message>
        <source>No photo</source>
        <translation>无照片</translation>
    </message>
    <message>
        <source>No photo is called {name}.</source>
        <translation>没有名为 {name} 的照片。</translation>
    </message>
    <message>
        <source>No photo matches.</source>
        <translation>没有符合条件的照片。</translation>
    </message>
    <message>
        <source>No photo of “{name}” can be opened to make the template.</source>
        <translation>“{name}”的照片都无法打开，无法制作模板。</translation>
    </message>
    <message>
        <source>No reading was found.</source>
        <translation>未识别到读数。</translation>
    </message>
    <message>
        <source>No such column</source>
        <translation>没有此列</translation>
    </message>
    <message>
        <source>No weak spot shows, but so few photos measure only roughly. Reserve more for testing.</source>
        <translation>未见薄弱环节，但照片太少，结果较粗略。请多预留一些测试照片。</translation>
    </message>
    <message>
        <source>No weak spot shows.</source>
        <translation>未见薄弱环节。</translation>
    </message>
    <message>
        <source>No, it goes up and down</source>
        <translation>否，示值有升有降</translation>
    </message>
    <message>
        <source>None of its validation photos could be opened to compare it, so it was not put in use.</source>
        <translation>验证照片均无法打开，无法比较，因此未自动启用。</translation>
    </message>
    <message>
        <source>None of the validation photos can be opened. Check that linked photos have not moved.</source>
        <translation>验证照片都无法打开。请检查链接的照片是否被移动。</translation>
    </message>
    <message>
        <source>None of these photos can be used.</source>
        <translation>这些照片都无法使用。</translation>
    </message>
    <message>
        <source>Not a meter</source>
        <translation>非仪表</translation>
    </message>
    <message>
        <source>Not checked yet</source>
        <translation>尚未核对</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>漏检</translation>
    </message>
    <message>
        <source>Not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Not labelled</source>
        <translation>未标注</translation>
    </message>
    <message>
        <source>Not saved</source>
        <translation>未保存</translation>
    </message>
    <message>
        <source>Not saved: {problem}</source>
        <translation>未保存：{problem}</translation>
    </message>
    <message>
        <source>Not sent</source>
        <translation>未发送</translation>
    </message>
    <message>
        <source>Not shown here: {count:,} more.</source>
        <translation>另有 {count:,} 个未列出。</translation>
    </message>
    <message>
        <source>Not started: some labels have lost their leading zeros.</source>
        <translation>未开始训练：部分标注丢失了前导零。</translation>
    </message>
    <message>
        <source>Notes on what was converted or skipped: {count:,}.</source>
        <translation>关于转换或跳过内容的说明：{count:,} 条。</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>不对比</translation>
    </message>
    <message>
        <source>Nothing is waiting. Press {key} to have the model look at every photo.</source>
        <translation>没有待处理的照片。按 {key} 让模型查看所有照片。</translation>
    </message>
    <message>
        <source>Nothing left to check</source>
        <translation>已全部核对完毕</translation>
    </message>
    <message>
        <source>Nothing was exported, as some files cannot be read: {count:,}.</source>
        <translation>有文件无法读取，未导出任何内容。文件数：{count:,}。</translation>
    </message>
    <message>
        <source>Number of digits</source>
        <translation>位数</translation>
    </message>
    <message>
        <source>Object</source>
        <translation>其他目标</translation>
    </message>
    <message>
        <source>Of 100 labelled things, the model finds {found}. False finds on these photos: {false:,}.</source>
        <translation>每 100 个标注目标，模型能找到 {found} 个。这些照片上共有误检 {false:,} 个。</translation>
    </message>
    <message>
        <source>Of 100 photos, none passes unchecked: a person has to look at them all.</source>
        <translation>每 100 张照片中没有一张能自动通过，全部需要人工核对。</translation>
    </message>
    <message>
        <source>Of 100 photos, {passed} pass unchecked, and 1 of those is wrong.</source>
        <translation>每 100 张照片有 {passed} 张自动通过，其中 1 张读错。</translation>
    </message>
    <message>
        <source>Of 100 photos, {passed} pass unchecked, and fewer than 1 of those is wrong.</source>
        <translation>每 100 张照片有 {passed} 张自动通过，其中读错的不到 1 张。</translation>
    </message>
    <message>
        <source>Of 100 photos, {passed} pass unchecked, and none of those is wrong.</source>
        <translation>每 100 张照片有 {passed} 张自动通过，其中没有读错的。</translation>
    </message>
    <message>
        <source>Of 100 photos, {passed} pass unchecked, and {wrong} of those are wrong.</source>
        <translation>每 100 张照片有 {passed} 张自动通过，其中 {wrong} 张读错。</translation>
    </message>
    <message>
        <source>Of those sure readings, the ones that are wrong. Nobody would notice these.</source>
        <translation>自动通过的读数中读错的比例。这些错误不会有人发现。</translation>
    </message>
    <message>
        <source>On a server</source>
        <translation>在服务器上</translation>
    </message>
    <message>
        <source>On this photo</source>
        <translation>本张照片</translation>
    </message>
    <message>
        <source>On validation photos, %</source>
        <translation>验证照片上的表现，%</translation>
    </message>
    <message>
        <source>On {photos} from another folder. The model has never seen them.</source>
        <translation>基于另一文件夹的 {photos}，模型从未见过它们。</translation>
    </message>
    <message>
        <source>On {photos} of the validation set. They helped choose the model, so these figures run high.</source>
        <translation>基于验证集的 {photos}。它们参与了模型挑选，因此数字偏乐观。</translation>
    </message>
    <message>
        <source>On {photos} reserved for testing. The model has never seen them.</source>
        <translation>基于留作测试的 {photos}，模型从未见过它们。</translation>
    </message>
    <message>
        <source>On {photos} that the model has never seen.</source>
        <translation>基于模型从未见过的 {photos}。</translation>
    </message>
    <message>
        <source>On, reading with: {model}</source>
        <translation>已开启，使用：{model}</translation>
    </message>
    <message>
        <source>One character, named by the class, for labels that have a box per character.</source>
        <translation>单个字符，以类别名表示，用于逐字符画框的标注。</translation>
    </message>
    <message>
        <source>One column is chosen for two things.</source>
        <translation>同一列被选作了两种用途。</translation>
    </message>
    <message>
        <source>One detector finds the counter, and another its digits. Needs a box on the row and on each digit.</source>
        <translation>一个检测器找计度器，另一个找其中的数字。需要给整行和每个数字都画框。</translation>
    </message>
    <message>
        <source>One of a few values, such as a lamp&apos;s on or off, or a maker. Draw a box and type which.</source>
        <translation>几种取值之一，如指示灯的亮灭或厂家。画框并输入取值。</translation>
    </message>
    <message>
        <source>One photo</source>
        <translation>单张照片</translation>
    </message>
    <message>
        <source>One table, with a row for each box and its reading. The photos stay behind.</source>
        <translation>一张表格，每个框及其读数占一行。不含照片。</translation>
    </message>
    <message>
        <source>One to two divisions</source>
        <translation>误差一至两格</translation>
    </message>
    <message>
        <source>Only a model that you have trained can keep a threshold of its own.</source>
        <translation>只有自己训练的模型才能保存阈值。</translation>
    </message>
    <message>
        <source>Only rises</source>
        <translation>只增不减</translation>
    </message>
    <message>
        <source>Only those with no photo in this round</source>
        <translation>只看本批次漏抄的表</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open a project or an archive</source>
        <translation>打开项目或项目包</translation>
    </message>
    <message>
        <source>Open a project or an archive…</source>
        <translation>打开项目或项目包…</translation>
    </message>
    <message>
        <source>Open a project&apos;s folder</source>
        <translation>打开项目文件夹</translation>
    </message>
    <message>
        <source>Open a project&apos;s folder…</source>
        <translation>打开项目文件夹…</translation>
    </message>
    <message>
        <source>Open a project…</source>
        <translation>打开项目…</translation>
    </message>
    <message>
        <source>Open a video…</source>
        <translation>打开视频…</translation>
    </message>
    <message>
        <source>Open it separately</source>
        <translation>单独打开</translation>
    </message>
    <message>
        <source>Open the page for programmers</source>
        <translation>打开接口文档</translation>
    </message>
    <message>
        <source>Open the phone&apos;s page here</source>
        <translation>在本机打开手机页面</translation>
    </message>
    <message>
        <source>Open the photo</source>
        <translation>打开照片</translation>
    </message>
    <message>
        <source>Opening</source>
        <translation>正在打开</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>正在打开…</translation>
    </message>
    <message>
        <source>Optimiser</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Or try a sample: generated, labelled and ready to train</source>
        <translation>或试试示例：自动生成、已标注、可直接训练</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>Other people&apos;s changes to this project were merged in.</source>
        <translation>已合并其他人对此项目的修改。</translation>
    </message>
    <message>
        <source>Other readings</source>
        <translation>其他读数</translation>
    </message>
    <message>
        <source>Outlines, written as their box</source>
        <translation>轮廓（已写为其框）</translation>
    </message>
    <message>
        <source>Over two divisions</source>
        <translation>误差超过两格</translation>
    </message>
    <message>
        <source>Panel meters often have an uneven scale. Label a few and train, to learn it.</source>
        <translation>盘面表的刻度常为非线性，标注几张并训练后才能读准。</translation>
    </message>
    <message>
        <source>Part of it may be hidden, or it may not be a meter&apos;s display.</source>
        <translation>可能被部分遮挡，或不是仪表的显示区。</translation>
    </message>
    <message>
        <source>Part of this project&apos;s list of photos is damaged.</source>
        <translation>本项目的照片清单有一部分已损坏。</translation>
    </message>
    <message>
        <source>Part of this project&apos;s meter list or rounds is damaged.</source>
        <translation>本项目的台账或抄表批次有一部分已损坏。</translation>
    </message>
    <message>
        <source>Parts of objects, left out</source>
        <translation>物体的部件（已略去）</translation>
    </message>
    <message>
        <source>Pass unchecked</source>
        <translation>自动通过率</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Paste the previous photo&apos;s boxes</source>
        <translation>粘贴上一张照片的框</translation>
    </message>
    <message>
        <source>Pasted picture</source>
        <translation>粘贴的图片</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Photo</source>
        <translation>照片</translation>
    </message>
    <message>
        <source>Photo column</source>
        <translation>照片列</translation>
    </message>
    <message>
        <source>Photo to label</source>
        <translation>待标注的照片</translation>
    </message>
    <message>
        <source>Photo to read</source>
        <translation>待识别的照片</translation>
    </message>
    <message>
        <source>Photograph the meter from the front, with its whole face in view.</source>
        <translation>请从正面拍摄，拍全整个表盘。</translation>
    </message>
    <message>
        <source>Photos</source>
        <translation>照片</translation>
    </message>
    <message>
        <source>Photos (*{suffixes});;All files (*)</source>
        <translation>照片 (*{suffixes});;所有文件 (*)</translation>
    </message>
    <message>
        <source>Photos found again: {found:,}. Still missing: {missing:,}.</source>
        <translation>已找回照片：{found:,}。仍缺失：{missing:,}。</translation>
    </message>
    <message>
        <source>Photos found in another folder, by their name alone</source>
        <translation>仅凭文件名在其他文件夹中找到的照片</translation>
    </message>
    <message>
        <source>Photos labelled as stored, whose boxes were turned upright</source>
        <translation>按存储方向标注、框已转正的照片</translation>
    </message>
    <message>
        <source>Photos left out, since the model was trained or chosen with them: {count:,}</source>
        <translation>因参与过模型的训练或挑选而略过的照片：{count:,}</translation>
    </message>
    <message>
        <source>Photos not labelled for every class, which other tools will assume they are</source>
        <translation>未按全部类别标注的照片，其他工具会当作已全部标注</translation>
    </message>
    <message>
        <source>Photos of the project that were matched by their name</source>
        <translation>按文件名匹配到的项目内照片</translation>
    </message>
    <message>
        <source>Photos renamed, as another has the same name</source>
        <translation>因重名而改名的照片</translation>
    </message>
    <message>
        <source>Photos trained on</source>
        <translation>训练照片数</translation>
    </message>
    <message>
        <source>Photos whose GPS position, address or comments were removed</source>
        <translation>已去除 GPS 位置、地址或备注的照片</translation>
    </message>
    <message>
        <source>Photos with only a model&apos;s predictions, left unlabelled</source>
        <translation>只有模型预测的照片，保持未标注</translation>
    </message>
    <message>
        <source>Photos with their readings drawn on…</source>
        <translation>标有读数的照片…</translation>
    </message>
    <message>
        <source>Point: 1,234.5</source>
        <translation>点：1,234.5</translation>
    </message>
    <message>
        <source>Polygons, kept as a box with its outline</source>
        <translation>多边形（保留为框及其轮廓）</translation>
    </message>
    <message>
        <source>Poor</source>
        <translation>效果差</translation>
    </message>
    <message>
        <source>Port number</source>
        <translation>端口号</translation>
    </message>
    <message>
        <source>Port {port} of {host} cannot be opened ({cause}).</source>
        <translation>无法打开 {host} 的端口 {port}（{cause}）。</translation>
    </message>
    <message>
        <source>Position</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Predict</source>
        <translation>识别</translation>
    </message>
    <message>
        <source>Preset features of broken and smudged digits</source>
        <translation>预置残缺和污损数字的特征</translation>
    </message>
    <message>
        <source>Press Enter again if it is right.</source>
        <translation>如确认无误，请再按一次 Enter。</translation>
    </message>
    <message>
        <source>Press Train. You can go on labelling while it runs.</source>
        <translation>点击“训练”。训练期间可以继续标注。</translation>
    </message>
    <message>
        <source>Pressure gauges</source>
        <translation>压力表</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>上次读数</translation>
    </message>
    <message>
        <source>Previous labelled photo</source>
        <translation>上一张已标注照片</translation>
    </message>
    <message>
        <source>Previous photo</source>
        <translation>上一张照片</translation>
    </message>
    <message>
        <source>Previous reading: {value}</source>
        <translation>上次读数：{value}</translation>
    </message>
    <message>
        <source>Projects</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>PyTorch cannot train on this {device} device ({cause}). Choose the CPU instead.</source>
        <translation>PyTorch 无法在此 {device} 设备上训练（{cause}）。请改选 CPU。</translation>
    </message>
    <message>
        <source>QR code of the address</source>
        <translation>地址二维码</translation>
    </message>
    <message>
        <source>Quick settings</source>
        <translation>快速参数</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>量程</translation>
    </message>
    <message>
        <source>Rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>Read a photo…</source>
        <translation>识别照片…</translation>
    </message>
    <message>
        <source>Read a round of photos</source>
        <translation>批量抄表</translation>
    </message>
    <message>
        <source>Read any meter from a photo</source>
        <translation>拍照即可抄表</translation>
    </message>
    <message>
        <source>Read photos and video that show left and right swapped, as a front camera or a mirror does.</source>
        <translation>识读左右颠倒的照片和视频，例如用前置摄像头或反光镜拍摄的。</translation>
    </message>
    <message>
        <source>Read this one</source>
        <translation>识别这张</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>读数</translation>
    </message>
    <message>
        <source>Reading column</source>
        <translation>读数列</translation>
    </message>
    <message>
        <source>Reading photos</source>
        <translation>正在识别照片</translation>
    </message>
    <message>
        <source>Readings</source>
        <translation>读数</translation>
    </message>
    <message>
        <source>Readings followed by the unit {unit}, which their class does not have</source>
        <translation>带单位 {unit} 的读数（其类别未设置单位）</translation>
    </message>
    <message>
        <source>Readings given to boxes that had none</source>
        <translation>补到无读数的框上的读数</translation>
    </message>
    <message>
        <source>Readings imported: {count:,}.</source>
        <translation>已导入读数：{count:,}。</translation>
    </message>
    <message>
        <source>Readings left out, as YOLO cannot hold them</source>
        <translation>YOLO 无法保存而略去的读数</translation>
    </message>
    <message>
        <source>Readings of which the model is sure, so that nobody is asked to check them.</source>
        <translation>模型有把握、无需人工核对的读数所占的比例。</translation>
    </message>
    <message>
        <source>Readings that got their leading zeros back: {count:,}.</source>
        <translation>已补回前导零的读数：{count:,} 个。</translation>
    </message>
    <message>
        <source>Readings that the project already has</source>
        <translation>项目中已有的读数</translation>
    </message>
    <message>
        <source>Readings under {threshold:.0%} confidence need review.</source>
        <translation>置信度低于 {threshold:.0%} 的读数需要复核。</translation>
    </message>
    <message>
        <source>Readings whose leading or trailing zeros were put back</source>
        <translation>已补回前导零或末尾零的读数</translation>
    </message>
    <message>
        <source>Readings whose mark between thousands was removed</source>
        <translation>已去除千位分隔符的读数</translation>
    </message>
    <message>
        <source>Readings with just the label&apos;s value, sure or not. A missed box or a turning wheel counts against it.</source>
        <translation>与标注完全一致的读数比例，不论置信度高低。漏检和半字差异都算不一致。</translation>
    </message>
    <message>
        <source>Readings with no box yet, waiting in a suggested box for you to accept</source>
        <translation>尚无框的读数（已放入建议框，等待你采纳）</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在识别…</translation>
    </message>
    <message>
        <source>Reads LCD and LED displays that a fixed camera sees, digit by digit.</source>
        <translation>逐位识读固定摄像头拍到的液晶和数码管显示屏。</translation>
    </message>
    <message>
        <source>Reads meters from photos, on this computer and without the internet.</source>
        <translation>从照片识别仪表读数，全部在本机完成，无需联网。</translation>
    </message>
    <message>
        <source>Real finds (precision)</source>
        <translation>检准率（精确率）</translation>
    </message>
    <message>
        <source>Recent projects</source>
        <translation>最近的项目</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Remarks</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Remove or restore the photo</source>
        <translation>移除或恢复照片</translation>
    </message>
    <message>
        <source>Remove photos</source>
        <translation>移除照片</translation>
    </message>
    <message>
        <source>Remove the check</source>
        <translation>取消核对</translation>
    </message>
    <message>
        <source>Remove the photos that were read from this list?</source>
        <translation>从列表中移除已识读的照片？</translation>
    </message>
    <message>
        <source>Remove the photos&apos; GPS positions and comments</source>
        <translation>去除照片的 GPS 位置和备注</translation>
    </message>
    <message>
        <source>Remove the project from the list</source>
        <translation>从列表中移除项目</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>已移除</translation>
    </message>
    <message>
        <source>Removed photos, whose files are left out</source>
        <translation>已移除的照片（不含其文件）</translation>
    </message>
    <message>
        <source>Removed {photos}. Undo, or the list&apos;s “Removed”, brings them back with their labels.</source>
        <translation>已移除 {photos}。撤销或在列表的“已移除”中可连同标注一起恢复。</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Rename the project</source>
        <translation>重命名项目</translation>
    </message>
    <message>
        <source>Rename the project…</source>
        <translation>重命名项目…</translation>
    </message>
    <message>
        <source>Rename this round…</source>
        <translation>重命名本批次…</translation>
    </message>
    <message>
        <source>Replaced on</source>
        <translation>换表日期</translation>
    </message>
    <message>
        <source>Reserve for testing, or release</source>
        <translation>留作测试或取消预留</translation>
    </message>
    <message>
        <source>Reserve or release</source>
        <translation>留作测试或取消</translation>
    </message>
    <message>
        <source>Reserve test photos</source>
        <translation>预留测试照片</translation>
    </message>
    <message>
        <source>Reserved for testing</source>
        <translation>留作测试</translation>
    </message>
    <message>
        <source>Reserved {photos} for testing. The next run will not see them.</source>
        <translation>已预留 {photos}用于测试，下次训练不会用到它们。</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Restore leading zeros</source>
        <translation>补回前导零</translation>
    </message>
    <message>
        <source>Restore photos</source>
        <translation>恢复照片</translation>
    </message>
    <message>
        <source>Restore the defaults</source>
        <translation>恢复默认</translation>
    </message>
    <message>
        <source>Restore the zeros and train</source>
        <translation>补回前导零并训练</translation>
    </message>
    <message>
        <source>Restored {photos}.</source>
        <translation>已恢复 {photos}。</translation>
    </message>
    <message>
        <source>Restoring leading zeros</source>
        <translation>正在补回前导零</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续训练</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>校对</translation>
    </message>
    <message>
        <source>Review threshold</source>
        <translation>复核阈值</translation>
    </message>
    <message>
        <source>Right</source>
        <translation>正确</translation>
    </message>
    <message>
        <source>Right: the wheel is turning</source>
        <translation>正确：字轮处于半字</translation>
    </message>
    <message>
        <source>Rotate</source>
        <translation>旋转</translation>
    </message>
    <message>
        <source>Round</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Round a turning wheel down, as billing does</source>
        <translation>字轮处于半字时取较小值（按抄表计费惯例）</translation>
    </message>
    <message>
        <source>Rounds</source>
        <translation>抄表</translation>
    </message>
    <message>
        <source>Rows that are DOTA&apos;s oriented boxes and not YOLO&apos;s, read as polygons</source>
        <translation>DOTA 旋转框而非 YOLO 的行（已按多边形读取）</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>训练记录</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>训练记录</translation>
    </message>
    <message>
        <source>Runs, with their models</source>
        <translation>训练记录及其模型</translation>
    </message>
    <message>
        <source>Sample projects</source>
        <translation>示例项目</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>示例项目</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save a report…</source>
        <translation>保存报告…</translation>
    </message>
    <message>
        <source>Save as label</source>
        <translation>存为标注</translation>
    </message>
    <message>
        <source>Save the report…</source>
        <translation>保存抄表报告…</translation>
    </message>
    <message>
        <source>Save the workbook…</source>
        <translation>保存 Excel 工作簿…</translation>
    </message>
    <message>
        <source>Saved as labels</source>
        <translation>已存为标注</translation>
    </message>
    <message>
        <source>Saved as {file}</source>
        <translation>已保存为 {file}</translation>
    </message>
    <message>
        <source>Saved as {file}, with rows still to check: {count:,}.</source>
        <translation>已保存为 {file}，其中仍有 {count:,} 行待核对。</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Scale ends at</source>
        <translation>量程终点</translation>
    </message>
    <message>
        <source>Scale starts at</source>
        <translation>量程起点</translation>
    </message>
    <message>
        <source>Scan the QR code on the computer, or type its token.</source>
        <translation>请扫描电脑上的二维码，或输入令牌。</translation>
    </message>
    <message>
        <source>Score while training</source>
        <translation>训练中的得分</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Search names and readings</source>
        <translation>搜索名称和读数</translation>
    </message>
    <message>
        <source>Search the photos</source>
        <translation>搜索照片</translation>
    </message>
    <message>
        <source>See the results</source>
        <translation>查看结果</translation>
    </message>
    <message>
        <source>Select all boxes</source>
        <translation>选中所有框</translation>
    </message>
    <message>
        <source>Send again</source>
        <translation>重新发送</translation>
    </message>
    <message>
        <source>Sending the photos to the server…</source>
        <translation>正在把照片发送到服务器…</translation>
    </message>
    <message>
        <source>Sending…</source>
        <translation>正在发送…</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Set the meter&apos;s id</source>
        <translation>设置表号</translation>
    </message>
    <message>
        <source>Set the meter&apos;s id…</source>
        <translation>设置表号…</translation>
    </message>
    <message>
        <source>Sets of keypoints, left out with their box kept</source>
        <translation>关键点（已略去，保留其框）</translation>
    </message>
    <message>
        <source>Several photos are called {name}. Put its folder before it.</source>
        <translation>有多张照片名为 {name}，请在前面加上文件夹名。</translation>
    </message>
    <message>
        <source>Several sheets name the same photos: {names}.</source>
        <translation>多个工作表列出了相同的照片：{names}。</translation>
    </message>
    <message>
        <source>Shapes whose class was taken from the attribute “{name}”</source>
        <translation>类别取自属性“{name}”的图形</translation>
    </message>
    <message>
        <source>Shapes with a number and no label, taken for readings</source>
        <translation>有数字但无类别的图形，已作为读数</translation>
    </message>
    <message>
        <source>Shapes with no label, put in the class “unnamed”</source>
        <translation>没有标签的形状（已归入“unnamed”类别）</translation>
    </message>
    <message>
        <source>Shapes with other text and no label, put in the class “text”</source>
        <translation>有其他文字但无类别的图形，已归入类别“text”</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>工作表</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Show a labelled photo beside it</source>
        <translation>并排显示已标注的照片</translation>
    </message>
    <message>
        <source>Show the last message</source>
        <translation>显示上一条消息</translation>
    </message>
    <message>
        <source>Show the list of projects</source>
        <translation>显示项目列表</translation>
    </message>
    <message>
        <source>Show the mistakes</source>
        <translation>返回错例</translation>
    </message>
    <message>
        <source>Show the project&apos;s folder</source>
        <translation>在文件夹中显示项目</translation>
    </message>
    <message>
        <source>Show the settings and the error log</source>
        <translation>查看设置文件和错误日志</translation>
    </message>
    <message>
        <source>Single digits that were read as labelled.</source>
        <translation>逐个数字比对，与标注一致的比例。</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Size-relative tanh box loss</source>
        <translation>相对尺寸的 tanh 框损失</translation>
    </message>
    <message>
        <source>Skip cells with no anchor</source>
        <translation>跳过没有锚框的网格</translation>
    </message>
    <message>
        <source>Soft stagewise regression</source>
        <translation>软区间分级回归</translation>
    </message>
    <message>
        <source>Some edits could not be saved. Close, and lose them?</source>
        <translation>有些修改未能保存。仍要关闭并放弃它们吗？</translation>
    </message>
    <message>
        <source>Some files were not read.</source>
        <translation>部分文件未识读。</translation>
    </message>
    <message>
        <source>Some suggestions are hidden. Show their class first.</source>
        <translation>有些建议被隐藏了，请先显示其类别。</translation>
    </message>
    <message>
        <source>Someone else has changed this project meanwhile. Both changes are kept.</source>
        <translation>其他人同时修改了此项目，双方的修改均已保留。</translation>
    </message>
    <message>
        <source>Someone has typed this reading, but not confirmed it.</source>
        <translation>该读数已人工输入，但尚未确认。</translation>
    </message>
    <message>
        <source>Something to find and not to read, such as a nameplate.</source>
        <translation>只需找到、无需识读的东西，如铭牌。</translation>
    </message>
    <message>
        <source>Something went wrong. Your labels are safe. The details are in {file}.</source>
        <translation>出了点问题。你的标注是安全的。详细信息记录在 {file} 中。</translation>
    </message>
    <message>
        <source>Standard</source>
        <translation>标准</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Start again</source>
        <translation>放弃本行的修改</translation>
    </message>
    <message>
        <source>Start checking</source>
        <translation>开始核对</translation>
    </message>
    <message>
        <source>Starter models</source>
        <translation>内置模型</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动…</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Statistics</source>
        <translation>统计</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Steady</source>
        <translation>稳定</translation>
    </message>
    <message>
        <source>Step the last digit</source>
        <translation>末位加减一</translation>
    </message>
    <message>
        <source>Still reading the labels…</source>
        <translation>仍在读取标注…</translation>
    </message>
    <message>
        <source>Still reading…</source>
        <translation>仍在识别…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stop and keep the best</source>
        <translation>停止并保留最佳</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Stopped, with the best model kept.</source>
        <translation>已停止，保留了最佳模型。</translation>
    </message>
    <message>
        <source>Stopping, and keeping the best model…</source>
        <translation>正在停止并保留最佳模型…</translation>
    </message>
    <message>
        <source>Suggest</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Suggest for all photos</source>
        <translation>为所有照片给出建议</translation>
    </message>
    <message>
        <source>Suggest for this photo</source>
        <translation>为这张照片给出建议</translation>
    </message>
    <message>
        <source>Suggested</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Suggested labels for {photos}.</source>
        <translation>已为 {photos}给出建议。</translation>
    </message>
    <message>
        <source>Suggesting</source>
        <translation>正在生成建议</translation>
    </message>
    <message>
        <source>Suggestions that nobody has accepted, left out</source>
        <translation>尚未采纳的建议（已略去）</translation>
    </message>
    <message>
        <source>Suppress overlapping digits across classes</source>
        <translation>跨类别抑制重叠的数字</translation>
    </message>
    <message>
        <source>Sure</source>
        <translation>可信</translation>
    </message>
    <message>
        <source>Switch off</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Switch on</source>
        <translation>开启</translation>
    </message>
    <message>
        <source>Switch this on, and a phone can send photos to this computer and get their readings at once. The phone needs no app: it must be on the same network, and scan the code that appears here.</source>
        <translation>开启后，手机可把照片发到本机并立即得到读数。手机无需安装应用，只要连入同一网络，再扫描这里出现的二维码。</translation>
    </message>
    <message>
        <source>Tags are hidden</source>
        <translation>标签已隐藏</translation>
    </message>
    <message>
        <source>Take a photo</source>
        <translation>拍摄仪表</translation>
    </message>
    <message>
        <source>Take it again</source>
        <translation>请重拍</translation>
    </message>
    <message>
        <source>Take it again with the back camera, or tick “Mirrored” (--flip) when you read it.</source>
        <translation>请用后置摄像头重拍，或在识读时勾选“镜像”（--flip）。</translation>
    </message>
    <message>
        <source>Take readings from file names…</source>
        <translation>从文件名提取读数…</translation>
    </message>
    <message>
        <source>Take the model&apos;s reading</source>
        <translation>采用模型的读数</translation>
    </message>
    <message>
        <source>Take the photo again from closer.</source>
        <translation>请靠近一些重拍。</translation>
    </message>
    <message>
        <source>Take the photo again from the front, with the whole meter in view and in focus.</source>
        <translation>请从正面重拍，拍全仪表并对好焦。</translation>
    </message>
    <message>
        <source>Take the photo again with some room around the meter.</source>
        <translation>请重拍，并在仪表四周留出空间。</translation>
    </message>
    <message>
        <source>Take the photo again. If the digit stays dark, the display is faulty.</source>
        <translation>请重拍。如果这一位始终不亮，说明显示屏有故障。</translation>
    </message>
    <message>
        <source>Take the photo out of the round</source>
        <translation>从本批次中移除照片</translation>
    </message>
    <message>
        <source>Take theirs</source>
        <translation>采用对方的</translation>
    </message>
    <message>
        <source>Taking ever less sure boxes finds more, but more are false. The nearer the top right corner, the better.</source>
        <translation>放宽置信度可检出更多目标，但误检也会增多。曲线越靠近右上角越好。</translation>
    </message>
    <message>
        <source>Template</source>
        <translation>模板</translation>
    </message>
    <message>
        <source>Template: the most typical labelled crop</source>
        <translation>模板：最典型的已标注区域</translation>
    </message>
    <message>
        <source>Template: {name}</source>
        <translation>模板：{name}</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>That folder has no labelled photo that the model has not seen.</source>
        <translation>该文件夹中没有模型未见过的已标注照片。</translation>
    </message>
    <message>
        <source>That photo is not in this project. To read it, drop it on the right.</source>
        <translation>这张照片不在本项目中。要识别它，请拖到右侧。</translation>
    </message>
    <message>
        <source>The Evaluate tab measures it on your labelled photos.</source>
        <translation>可在“评估”页用已标注的照片测量。</translation>
    </message>
    <message>
        <source>The active model, as ONNX</source>
        <translation>当前模型（ONNX）</translation>
    </message>
    <message>
        <source>The box was changed.</source>
        <translation>标注框已修改。</translation>
    </message>
    <message>
        <source>The box was deleted.</source>
        <translation>标注框已删除。</translation>
    </message>
    <message>
        <source>The code cannot be decoded.</source>
        <translation>条码无法解码。</translation>
    </message>
    <message>
        <source>The comma is the decimal mark</source>
        <translation>逗号是小数点</translation>
    </message>
    <message>
        <source>The computer cannot be reached. Check that the phone is on its network.</source>
        <translation>无法连接电脑。请确认手机与电脑在同一网络。</translation>
    </message>
    <message>
        <source>The computer did not answer in time.</source>
        <translation>电脑响应超时。</translation>
    </message>
    <message>
        <source>The computer is busy.</source>
        <translation>电脑正忙。</translation>
    </message>
    <message>
        <source>The connection was lost. Trying again…</source>
        <translation>连接已断开，正在重试…</translation>
    </message>
    <message>
        <source>The consumption is what the old meter counted until it was taken out, plus the new one&apos;s.</source>
        <translation>用量 = 旧表拆除前的用量 + 新表的用量。</translation>
    </message>
    <message>
        <source>The counter has rolled over.</source>
        <translation>字轮已走满翻转。</translation>
    </message>
    <message>
        <source>The dial seems to have another range or unit than the list gives.</source>
        <translation>表盘的量程或单位似乎与台账不符。</translation>
    </message>
    <message>
        <source>The dial&apos;s face shows another range or unit than was given.</source>
        <translation>表盘上的量程或单位与设定的不一致。</translation>
    </message>
    <message>
        <source>The dial&apos;s range is not known, so there is no value.</source>
        <translation>表盘量程未知，无法给出示值。</translation>
    </message>
    <message>
        <source>The dial&apos;s range is not known.</source>
        <translation>表盘量程未知。</translation>
    </message>
    <message>
        <source>The dials of {name} have several ranges, and this one is taken to have the class&apos;s.</source>
        <translation>{name} 的表盘有多种量程，此表暂按类别的量程计算。</translation>
    </message>
    <message>
        <source>The display looks covered, blurred or blank.</source>
        <translation>显示区似乎被遮挡、模糊或空白。</translation>
    </message>
    <message>
        <source>The display shows a time, a message or a lamp test, and not a value.</source>
        <translation>显示屏上是时间、提示信息或全屏自检，不是示数。</translation>
    </message>
    <message>
        <source>The edge of a blank display can pass for a lone 1.</source>
        <translation>空白显示屏的边缘可能被误认为单个 1。</translation>
    </message>
    <message>
        <source>The file cannot be read: {cause}</source>
        <translation>无法读取文件：{cause}</translation>
    </message>
    <message>
        <source>The folder to which the photos have moved</source>
        <translation>照片移动到的文件夹</translation>
    </message>
    <message>
        <source>The label file is damaged</source>
        <translation>标注文件已损坏</translation>
    </message>
    <message>
        <source>The label is right</source>
        <translation>标注无误</translation>
    </message>
    <message>
        <source>The labels of “{name}” do not show its range. Enter the range in the class&apos;s settings, or label photos with the needle in other places.</source>
        <translation>从“{name}”的标注看不出量程。请在类别设置中填写量程，或标注指针在其他位置的照片。</translation>
    </message>
    <message>
        <source>The labels of “{name}” have lost their leading zeros, as numbers do in a spreadsheet: 576 where the meter shows 00576. A model learns badly from such labels.</source>
        <translation>“{name}”的标注丢失了前导零（电子表格常会如此）：表上显示 00576，标注却是 576。用这样的标注训练，效果会很差。</translation>
    </message>
    <message>
        <source>The meter was replaced.</source>
        <translation>已换表。</translation>
    </message>
    <message>
        <source>The meter was replaced…</source>
        <translation>登记换表…</translation>
    </message>
    <message>
        <source>The method&apos;s settings</source>
        <translation>方法参数</translation>
    </message>
    <message>
        <source>The model disagrees</source>
        <translation>与模型结果不一致</translation>
    </message>
    <message>
        <source>The model does not know “{name}”, so it is left out.</source>
        <translation>模型未学习过“{name}”，已略过。</translation>
    </message>
    <message>
        <source>The model finds other boxes here.</source>
        <translation>模型在这里找到的框不同。</translation>
    </message>
    <message>
        <source>The model gives each reading a confidence. Below the review threshold, a person is asked to check it. A higher threshold lets fewer mistakes pass, and means more checking.</source>
        <translation>模型对每个读数给出置信度，低于复核阈值的交由人工核对。阈值越高，漏过的错误越少，核对量也越大。</translation>
    </message>
    <message>
        <source>The model has nothing to add to this photo.</source>
        <translation>模型对这张照片没有新的建议。</translation>
    </message>
    <message>
        <source>The model is not sure enough.</source>
        <translation>置信度偏低。</translation>
    </message>
    <message>
        <source>The model made no mistake on these photos.</source>
        <translation>模型在这些照片上没有出错。</translation>
    </message>
    <message>
        <source>The model reads it otherwise. {key} takes its reading.</source>
        <translation>模型的读数不同。按 {key} 采用它的读数。</translation>
    </message>
    <message>
        <source>The model&apos;s boxes that lie on a labelled one.</source>
        <translation>模型给出的框中，与标注相符的比例。</translation>
    </message>
    <message>
        <source>The model&apos;s likeliest reading does not fit this meter, so this is its next.</source>
        <translation>模型的首选读数与该表情况不符，这里给出的是次选读数。</translation>
    </message>
    <message>
        <source>The needle goes all the way round, from the top</source>
        <translation>指针可转整圈，零位在正上方</translation>
    </message>
    <message>
        <source>The needle is off the scale.</source>
        <translation>指针超出刻度范围。</translation>
    </message>
    <message>
        <source>The new meter&apos;s first reading</source>
        <translation>新表起度</translation>
    </message>
    <message>
        <source>The old meter&apos;s final reading</source>
        <translation>旧表止度</translation>
    </message>
    <message>
        <source>The paper&apos;s settings</source>
        <translation>论文参数</translation>
    </message>
    <message>
        <source>The photo</source>
        <translation>照片</translation>
    </message>
    <message>
        <source>The photo cannot be opened.</source>
        <translation>照片无法打开。</translation>
    </message>
    <message>
        <source>The photo looks mirrored.</source>
        <translation>照片看起来是镜像的。</translation>
    </message>
    <message>
        <source>The photo seems to show {serial}.</source>
        <translation>照片中的表号似乎是 {serial}。</translation>
    </message>
    <message>
        <source>The photo shows several readings that could be this meter&apos;s.</source>
        <translation>照片中有多个读数都可能属于该表。</translation>
    </message>
    <message>
        <source>The photo was removed.</source>
        <translation>照片已移除。</translation>
    </message>
    <message>
        <source>The photo&apos;s file is missing, or has been overwritten</source>
        <translation>照片文件丢失或已被覆盖</translation>
    </message>
    <message>
        <source>The photo&apos;s labels were changed.</source>
        <translation>照片的标注已修改。</translation>
    </message>
    <message>
        <source>The photo&apos;s name and its serial point to different meters.</source>
        <translation>文件名与照片中的表号不是同一块表。</translation>
    </message>
    <message>
        <source>The photos were inside other files, so they were copied and not linked.</source>
        <translation>照片位于其他文件内部，因此已复制而未链接。</translation>
    </message>
    <message>
        <source>The photos&apos; names seem to hold readings. To use them, choose Add → Take readings from file names, or import with --readings-from-names.</source>
        <translation>照片的文件名中似乎含有读数。如需使用，请选择“添加 → 从文件名提取读数”，或在导入时加上 --readings-from-names。</translation>
    </message>
    <message>
        <source>The point is the decimal mark</source>
        <translation>句点是小数点</translation>
    </message>
    <message>
        <source>The reading has not settled yet.</source>
        <translation>读数尚未稳定。</translation>
    </message>
    <message>
        <source>The readings cannot be in the column that names the photos.</source>
        <translation>读数列不能与照片列相同。</translation>
    </message>
    <message>
        <source>The readings show here.</source>
        <translation>识别结果显示在这里。</translation>
    </message>
    <message>
        <source>The round is deleted, and Undo brings it back. Labelled photos stay.</source>
        <translation>批次已删除，可撤销恢复。已标注的照片仍会保留。</translation>
    </message>
    <message>
        <source>The run goes on there. Resume it to fetch it.</source>
        <translation>训练仍在那里继续。点“继续”即可取回。</translation>
    </message>
    <message>
        <source>The same, but stricter about the box&apos;s edges. A looser box often reads just as well.</source>
        <translation>同上，但对框的边界要求更严。框稍松通常不影响读数。</translation>
    </message>
    <message>
        <source>The scale runs counterclockwise</source>
        <translation>刻度为逆时针方向</translation>
    </message>
    <message>
        <source>The scale&apos;s ends must differ, and stay within a trillion of zero.</source>
        <translation>量程两端不能相同，且绝对值不能超过一万亿。</translation>
    </message>
    <message>
        <source>The selected photos</source>
        <translation>选中的照片</translation>
    </message>
    <message>
        <source>The selected rows</source>
        <translation>选中的行</translation>
    </message>
    <message>
        <source>The small range is where the figure would probably lie on many more photos (a 95% interval).</source>
        <translation>小字范围表示照片足够多时该指标的可能取值（95% 置信区间）。</translation>
    </message>
    <message>
        <source>The starter models are in use.</source>
        <translation>当前使用内置模型。</translation>
    </message>
    <message>
        <source>The starter models will be used in its place.</source>
        <translation>删除后将改用内置模型。</translation>
    </message>
    <message>
        <source>The token is wrong. Scan the QR code on the computer again, or type its token.</source>
        <translation>令牌不正确。请重新扫描电脑上的二维码，或输入令牌。</translation>
    </message>
    <message>
        <source>The very same photo was sent before.</source>
        <translation>这张照片以前提交过。</translation>
    </message>
    <message>
        <source>The whole project in one file, for a colleague or a backup.</source>
        <translation>整个项目存为一个文件，便于交给同事或备份。</translation>
    </message>
    <message>
        <source>The zeros can be put back from the photos. No value changes, and Undo takes it back.</source>
        <translation>可根据照片补回前导零。数值不变，且可以撤销。</translation>
    </message>
    <message>
        <source>Theirs</source>
        <translation>对方的</translation>
    </message>
    <message>
        <source>Theirs for the rest</source>
        <translation>其余采用对方的</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Theme and language</source>
        <translation>主题和语言</translation>
    </message>
    <message>
        <source>There are no validation photos. Train a model first.</source>
        <translation>没有验证照片。请先训练模型。</translation>
    </message>
    <message>
        <source>There are none.</source>
        <translation>没有。</translation>
    </message>
    <message>
        <source>There is already a class called “{name}”.</source>
        <translation>已有名为“{name}”的类别。</translation>
    </message>
    <message>
        <source>There is already a round called “{name}”.</source>
        <translation>已有名为“{name}”的批次。</translation>
    </message>
    <message>
        <source>There is no method called {name}. Choose from: {names}.</source>
        <translation>没有名为 {name} 的方法。可选：{names}。</translation>
    </message>
    <message>
        <source>There is no one column “{name}”. The columns are {titles}.</source>
        <translation>无法唯一确定列“{name}”。现有的列：{titles}。</translation>
    </message>
    <message>
        <source>There is no photo on the clipboard.</source>
        <translation>剪贴板中没有照片。</translation>
    </message>
    <message>
        <source>There is no sheet “{name}”. The sheets are {names}.</source>
        <translation>没有工作表“{name}”。现有工作表：{names}。</translation>
    </message>
    <message>
        <source>There is nothing to learn from: type the readings, and check that the photos can be opened.</source>
        <translation>没有可学习的内容：请输入读数，并确认照片能够打开。</translation>
    </message>
    <message>
        <source>There is nothing to show yet.</source>
        <translation>暂无评估结果。</translation>
    </message>
    <message>
        <source>These are some of your labelled photos, held back to check the model as it learns.</source>
        <translation>验证照片是从已标注照片中留出的一部分，不参与学习，只用来检验效果。</translation>
    </message>
    <message>
        <source>These photos have no labelled box to measure the model by.</source>
        <translation>这些照片没有可用于评估的标注框。</translation>
    </message>
    <message>
        <source>This box&apos;s own scale</source>
        <translation>此框自己的量程</translation>
    </message>
    <message>
        <source>This box&apos;s own scale…</source>
        <translation>此框自己的量程…</translation>
    </message>
    <message>
        <source>This class has no typed digits.</source>
        <translation>此类别没有已输入的数字。</translation>
    </message>
    <message>
        <source>This computer has no {device} device that PyTorch can use. Choose the CPU instead.</source>
        <translation>本机没有 PyTorch 可用的 {device} 设备，请改选 CPU。</translation>
    </message>
    <message>
        <source>This copy is incomplete. Files left out: {count:,}.</source>
        <translation>这份副本不完整。缺少的文件：{count:,}。</translation>
    </message>
    <message>
        <source>This is a copy of “{name}”. Merging brings its changes into yours, and asks wherever both changed the same thing.</source>
        <translation>这是“{name}”的副本。合并会把它的改动带入你的项目；双方都改过的地方会请你选择。</translation>
    </message>
    <message>
        <source>This meter is not in the list.</source>
        <translation>台账中没有这块表。</translation>
    </message>
    <message>
        <source>This method needs a box on each digit, inside the box on the counter.</source>
        <translation>该方法要求在计度器的框内为每个数字各画一个框。</translation>
    </message>
    <message>
        <source>This model cannot read a picture that is cut to “{kind}”.</source>
        <translation>此模型无法识读裁剪为“{kind}”的图片。</translation>
    </message>
    <message>
        <source>This model is damaged.</source>
        <translation>此模型已损坏。</translation>
    </message>
    <message>
        <source>This model is poor.</source>
        <translation>此模型效果较差。</translation>
    </message>
    <message>
        <source>This model knows none of the project&apos;s classes. Train one first.</source>
        <translation>该模型未学习过本项目的任何类别，请先训练。</translation>
    </message>
    <message>
        <source>This project</source>
        <translation>本项目</translation>
    </message>
    <message>
        <source>This project has edits that are not saved yet, so it stays open.</source>
        <translation>本项目还有未保存的修改，因此保持打开。</translation>
    </message>
    <message>
        <source>This project has no labelled photo yet.</source>
        <translation>本项目还没有已标注的照片。</translation>
    </message>
    <message>
        <source>This project is large, so evaluating may take minutes. Press “Evaluate” to start.</source>
        <translation>本项目较大，评估可能需要几分钟。点击“评估”开始。</translation>
    </message>
    <message>
        <source>This round</source>
        <translation>本批次</translation>
    </message>
    <message>
        <source>This round&apos;s photos</source>
        <translation>本批次的照片</translation>
    </message>
    <message>
        <source>This run is on a server. Name that server to resume it.</source>
        <translation>这次训练在服务器上。请填写该服务器后再继续。</translation>
    </message>
    <message>
        <source>This run was begun with other starter models, so it starts again from the present ones.</source>
        <translation>这次训练是用其他初始模型开始的，现将从当前的初始模型重新开始。</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>To be reached from elsewhere, the port needs a token of at least {count} letters and digits.</source>
        <translation>要从别处访问，端口需要至少 {count} 位字母和数字组成的令牌。</translation>
    </message>
    <message>
        <source>To change a key, click it and press the new one.</source>
        <translation>要更改快捷键，请点击它并按下新的按键。</translation>
    </message>
    <message>
        <source>To check</source>
        <translation>待核对</translation>
    </message>
    <message>
        <source>To correct a value, drag the needle&apos;s tip, or press Enter and type it.</source>
        <translation>示值不对时，可拖动针尖，或按 Enter 后输入。</translation>
    </message>
    <message>
        <source>Token</source>
        <translation>令牌</translation>
    </message>
    <message>
        <source>Too few of the scale&apos;s numerals can be read.</source>
        <translation>能认出的刻度数字太少。</translation>
    </message>
    <message>
        <source>Too few photos differ to both train and validate. Label a few more, of other meters.</source>
        <translation>不同的照片太少，无法同时用于训练和验证。请再标注几张其他仪表的照片。</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Train as they are</source>
        <translation>按原样训练</translation>
    </message>
    <message>
        <source>Train offers to restore them in the window; the command is “meterstudio restore-zeros PROJECT”.</source>
        <translation>在窗口中点击“训练”时可选择补回；命令行请用“meterstudio restore-zeros PROJECT”。</translation>
    </message>
    <message>
        <source>Trained on</source>
        <translation>训练照片</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练中</translation>
    </message>
    <message>
        <source>Training could not start: {cause}</source>
        <translation>无法开始训练：{cause}</translation>
    </message>
    <message>
        <source>Training keeps going wrong, so it ends with its last good weights. Try a lower rate, or the CPU.</source>
        <translation>训练反复出错，已以最后一组正常的权重结束。请尝试降低学习率，或改用 CPU。</translation>
    </message>
    <message>
        <source>Training needs at least {fewest} labelled photos, and this project has {count}. Draw boxes on {more}; 30 or more give a good model.</source>
        <translation>训练至少需要 {fewest} 张已标注照片，本项目有 {count} 张。请再给 {more}画框；30 张以上效果较好。</translation>
    </message>
    <message>
        <source>Training stopped unexpectedly: {cause}</source>
        <translation>训练意外中止：{cause}</translation>
    </message>
    <message>
        <source>Training went wrong. It goes on from its last good weights, with smaller steps.</source>
        <translation>训练出错。将从最后一组正常的权重继续，并减小步长。</translation>
    </message>
    <message>
        <source>Training. On validation photos: {figures}.</source>
        <translation>训练中。验证照片上：{figures}。</translation>
    </message>
    <message>
        <source>Training: {message}</source>
        <translation>训练：{message}</translation>
    </message>
    <message>
        <source>Transcriptions that JSON-MIN does not tie to a box, left out. Export as JSON</source>
        <translation>JSON-MIN 中无法对应到框的转写文本，未导入。请以 JSON 格式导出</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Trying the model on your labelled photos…</source>
        <translation>正在用已标注的照片测试模型…</translation>
    </message>
    <message>
        <source>Turn a folder of photos into a checked table of readings.</source>
        <translation>把整个文件夹的照片变成核对好的抄表清单。</translation>
    </message>
    <message>
        <source>Turn the box 1° left</source>
        <translation>向左旋转 1°</translation>
    </message>
    <message>
        <source>Turn the box 1° right</source>
        <translation>向右旋转 1°</translation>
    </message>
    <message>
        <source>Turn the box 5° left</source>
        <translation>向左旋转 5°</translation>
    </message>
    <message>
        <source>Turn the box 5° right</source>
        <translation>向右旋转 5°</translation>
    </message>
    <message>
        <source>Turn the last wheel down</source>
        <translation>末位字轮减一</translation>
    </message>
    <message>
        <source>Turn the last wheel up</source>
        <translation>末位字轮加一</translation>
    </message>
    <message>
        <source>Turned boxes and outlines, written as their upright box</source>
        <translation>旋转框和轮廓（已写为外接正框）</translation>
    </message>
    <message>
        <source>Turning wheels</source>
        <translation>半字读数</translation>
    </message>
    <message>
        <source>Two boxes disagree about one thing here. Delete the wrong one first.</source>
        <translation>同一目标有两个不一致的标注框，请先删除错误的一个。</translation>
    </message>
    <message>
        <source>Two boxes disagree about one thing, after a merge or an import</source>
        <translation>合并或导入后，同一目标有两个不一致的标注框</translation>
    </message>
    <message>
        <source>Two boxes of one class lie on each other</source>
        <translation>同一类别的两个框相互重合</translation>
    </message>
    <message>
        <source>Two people changed the class “{name}” in different ways. Check its settings.</source>
        <translation>两人对类别“{name}”作了不同的修改，请检查其设置。</translation>
    </message>
    <message>
        <source>Two people changed this meter. The other copy had {values}.</source>
        <translation>两人都修改了这块表。另一份副本中为 {values}。</translation>
    </message>
    <message>
        <source>Two people typed different readings.</source>
        <translation>两人输入的读数不一致。</translation>
    </message>
    <message>
        <source>Type a reading</source>
        <translation>输入读数</translation>
    </message>
    <message>
        <source>Type its id or name</source>
        <translation>输入表号或名称</translation>
    </message>
    <message>
        <source>Type the meter&apos;s id as the photo shows it.</source>
        <translation>请按照片输入表号。</translation>
    </message>
    <message>
        <source>Type the reading</source>
        <translation>输入读数</translation>
    </message>
    <message>
        <source>Type the reading, or mark the photo as unreadable.</source>
        <translation>请输入读数，或把照片标为无法辨认。</translation>
    </message>
    <message>
        <source>Type the value, or give the meter its range in the list.</source>
        <translation>请输入示值，或在台账中填写该表的量程。</translation>
    </message>
    <message>
        <source>Type to correct a reading; Enter goes on. Double-click opens the photo.</source>
        <translation>直接输入即可修改读数，Enter 跳到下一个；双击打开照片。</translation>
    </message>
    <message>
        <source>Typed or imported boxes that still wait to be accepted, left out</source>
        <translation>已录入或导入、但尚未采纳的框，未导出</translation>
    </message>
    <message>
        <source>Uncover the whole row and take the photo again, or set the class&apos;s number of digits.</source>
        <translation>请露出整行数字后重拍，或设置该类别的位数。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>单位</translation>
    </message>
    <message>
        <source>Unreadable</source>
        <translation>无法辨认</translation>
    </message>
    <message>
        <source>Untick a class to hide its boxes.</source>
        <translation>取消勾选可隐藏该类别的框。</translation>
    </message>
    <message>
        <source>Use the starter models</source>
        <translation>改用内置模型</translation>
    </message>
    <message>
        <source>Use this model</source>
        <translation>启用此模型</translation>
    </message>
    <message>
        <source>Use this threshold</source>
        <translation>使用此阈值</translation>
    </message>
    <message>
        <source>Validation photos</source>
        <translation>验证照片</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>示值</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>状态值</translation>
    </message>
    <message>
        <source>Values of the attribute “{name}”, left out</source>
        <translation>属性“{name}”的值，未导入</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Version {version}</source>
        <translation>版本 {version}</translation>
    </message>
    <message>
        <source>Video</source>
        <translation>视频</translation>
    </message>
    <message>
        <source>Wait or press the meter&apos;s button until it shows the reading, and take the photo again.</source>
        <translation>请等待或按表上的按键，翻到示数后重拍。</translation>
    </message>
    <message>
        <source>Weakest: finding “{name}”. Label more photos like those in which it is missed.</source>
        <translation>薄弱项：“{name}”有漏检。请多标注与漏检照片相似的照片。</translation>
    </message>
    <message>
        <source>Weakest: reading “{name}”. Check the mistakes&apos; labels, then label more photos like them.</source>
        <translation>薄弱项：“{name}”的识读。请先核对错例的标注，再多标注类似的照片。</translation>
    </message>
    <message>
        <source>Weakest: “{name}” is found where no label has it. Box it there if it is real, or else label more such photos.</source>
        <translation>薄弱项：“{name}”有误检。若该处确有目标请补画框，否则请多标注这类照片。</translation>
    </message>
    <message>
        <source>Wellner&apos;s threshold in place of Otsu&apos;s</source>
        <translation>用 Wellner 阈值代替 Otsu</translation>
    </message>
    <message>
        <source>What is left blank follows the class.</source>
        <translation>留空的项沿用类别设置。</translation>
    </message>
    <message>
        <source>What is to be read?</source>
        <translation>要识别什么？</translation>
    </message>
    <message>
        <source>What the picture shows</source>
        <translation>图片内容</translation>
    </message>
    <message>
        <source>What to do about a doubt</source>
        <translation>存疑读数的处理</translation>
    </message>
    <message>
        <source>Wheel counters</source>
        <translation>字轮式水表</translation>
    </message>
    <message>
        <source>Where to keep the project</source>
        <translation>项目保存位置</translation>
    </message>
    <message>
        <source>Which part of the names is the reading?</source>
        <translation>文件名的哪一部分是读数？</translation>
    </message>
    <message>
        <source>Whole photo</source>
        <translation>完整照片</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>Wipe the glass, and take the photo again from the front, without glare.</source>
        <translation>请擦净表玻璃，避开反光，从正面重拍。</translation>
    </message>
    <message>
        <source>With the trained models</source>
        <translation>包含已训练的模型</translation>
    </message>
    <message>
        <source>With {model}: {sentence}</source>
        <translation>改用 {model}：{sentence}</translation>
    </message>
    <message>
        <source>Within one division</source>
        <translation>误差在一格以内</translation>
    </message>
    <message>
        <source>Work it out</source>
        <translation>自动判断</translation>
    </message>
    <message>
        <source>Worst first. Click one to fix its label.</source>
        <translation>最差的在前。点击即可修改其标注。</translation>
    </message>
    <message>
        <source>Worst first. Import the folder to fix its labels.</source>
        <translation>最差的在前。导入该文件夹后才能修改其标注。</translation>
    </message>
    <message>
        <source>Wrong among those that pass</source>
        <translation>通过后的差错率</translation>
    </message>
    <message>
        <source>Wrong, %</source>
        <translation>差错率，%</translation>
    </message>
    <message>
        <source>Wrong, passes unchecked</source>
        <translation>读错，且自动通过</translation>
    </message>
    <message>
        <source>Wrong, sent for checking</source>
        <translation>读错，已转人工核对</translation>
    </message>
    <message>
        <source>Wrote {photos} and {boxes}.</source>
        <translation>已写出 {photos}和 {boxes}。</translation>
    </message>
    <message>
        <source>Yes, it is a counter</source>
        <translation>是，累计量仪表</translation>
    </message>
    <message>
        <source>You cancelled the rest.</source>
        <translation>其余的已取消。</translation>
    </message>
    <message>
        <source>You check only the doubtful photos, and get a workbook and a report.</source>
        <translation>只需核对存疑的照片，即可得到 Excel 清单和报告。</translation>
    </message>
    <message>
        <source>Your label</source>
        <translation>你的标注</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>a row of {count} numbers is neither a box nor a polygon</source>
        <translation>含 {count} 个数的行既不是框也不是多边形</translation>
    </message>
    <message>
        <source>a table may have a million rows of twenty cells</source>
        <translation>表格最多一百万行、每行二十格</translation>
    </message>
    <message>
        <source>all photos</source>
        <translation>所有照片</translation>
    </message>
    <message>
        <source>anchors&apos; mean IoU {:.0%}</source>
        <translation>锚框平均 IoU {:.0%}</translation>
    </message>
    <message>
        <source>automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>barcode</source>
        <translation>条形码</translation>
    </message>
    <message>
        <source>box fit</source>
        <translation>框的贴合度</translation>
    </message>
    <message>
        <source>box fit (mAP50-95) {:.2f}</source>
        <translation>框的贴合度（mAP50-95）{:.2f}</translation>
    </message>
    <message>
        <source>box score</source>
        <translation>定位得分</translation>
    </message>
    <message>
        <source>check</source>
        <translation>请核对</translation>
    </message>
    <message>
        <source>code</source>
        <translation>条码</translation>
    </message>
    <message>
        <source>counter</source>
        <translation>表读数</translation>
    </message>
    <message>
        <source>counter, pressure, run lamp…</source>
        <translation>字轮、压力表、运行灯…</translation>
    </message>
    <message>
        <source>counters right (F2)</source>
        <translation>整表正确率（F2）</translation>
    </message>
    <message>
        <source>dial</source>
        <translation>表盘</translation>
    </message>
    <message>
        <source>dial error</source>
        <translation>引用误差</translation>
    </message>
    <message>
        <source>dials off by {:.1%} of full scale</source>
        <translation>表盘误差为满量程的 {:.1%}</translation>
    </message>
    <message>
        <source>digits right (F1)</source>
        <translation>逐位正确率（F1）</translation>
    </message>
    <message>
        <source>end</source>
        <translation>终点</translation>
    </message>
    <message>
        <source>exactly right</source>
        <translation>读数正确率</translation>
    </message>
    <message>
        <source>exceptions: {count:,}</source>
        <translation>异常：{count:,}</translation>
    </message>
    <message>
        <source>fault</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>from the file</source>
        <translation>取自文件时间</translation>
    </message>
    <message>
        <source>it declares XML entities, which are refused</source>
        <translation>其中声明了 XML 实体，不予接受</translation>
    </message>
    <message>
        <source>it has no box</source>
        <translation>它没有框</translation>
    </message>
    <message>
        <source>it is a MeterStudio project.</source>
        <translation>它是一个 MeterStudio 项目。</translation>
    </message>
    <message>
        <source>it is a camera&apos;s raw file. Save it as a JPEG first.</source>
        <translation>它是相机的 RAW 文件。请先另存为 JPEG。</translation>
    </message>
    <message>
        <source>it is a link to another folder. Add that folder itself.</source>
        <translation>它是指向另一文件夹的链接。请直接添加那个文件夹。</translation>
    </message>
    <message>
        <source>it is a plot from a YOLO training run.</source>
        <translation>它是 YOLO 训练生成的图表。</translation>
    </message>
    <message>
        <source>it is a video. Drop it by itself to read it.</source>
        <translation>它是视频。请单独拖入以识读。</translation>
    </message>
    <message>
        <source>it is larger than 100 MB</source>
        <translation>它大于 100 MB</translation>
    </message>
    <message>
        <source>it is missing, in use elsewhere, or not allowed under Camera in the system&apos;s privacy settings.</source>
        <translation>不存在、被其他程序占用，或未在系统隐私设置的“相机”中获得许可。</translation>
    </message>
    <message>
        <source>it is missing, or in use elsewhere.</source>
        <translation>不存在，或正被其他程序使用。</translation>
    </message>
    <message>
        <source>it is not a photo or a video.</source>
        <translation>它不是照片或视频。</translation>
    </message>
    <message>
        <source>it is not a photo, and holds no labels in a format that can be read.</source>
        <translation>它不是照片，也不含可读取格式的标注。</translation>
    </message>
    <message>
        <source>it is not compressed in the usual way</source>
        <translation>它采用了不常见的压缩方式</translation>
    </message>
    <message>
        <source>it is turned, and the photo&apos;s size is not given</source>
        <translation>它带有旋转角度，但未给出照片尺寸</translation>
    </message>
    <message>
        <source>it unpacks to more than 256 MB</source>
        <translation>解压后超过 256 MB</translation>
    </message>
    <message>
        <source>it was ended from outside, perhaps for lack of memory. Close other programs, and resume it.</source>
        <translation>它被外部终止，可能是内存不足。请关闭其他程序后继续训练。</translation>
    </message>
    <message>
        <source>it would unpack to {size:,} MB, which is how a zip bomb looks</source>
        <translation>它解压后将达 {size:,} MB，疑似压缩炸弹</translation>
    </message>
    <message>
        <source>its box has no size</source>
        <translation>它的框没有大小</translation>
    </message>
    <message>
        <source>its image or category is not listed</source>
        <translation>其图像或类别未列出</translation>
    </message>
    <message>
        <source>its numbers are not shares of the photo</source>
        <translation>其数值不是相对于照片的比例</translation>
    </message>
    <message>
        <source>maker</source>
        <translation>厂家</translation>
    </message>
    <message>
        <source>meters with no photo: {count:,}</source>
        <translation>漏抄：{count:,}</translation>
    </message>
    <message>
        <source>model</source>
        <translation>型号</translation>
    </message>
    <message>
        <source>model: {reading}</source>
        <translation>模型：{reading}</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>no limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>no reading</source>
        <translation>无读数</translation>
    </message>
    <message>
        <source>not a JPEG, PNG, BMP, TIFF, WebP, GIF, HEIC or AVIF photo.</source>
        <translation>不是 JPEG、PNG、BMP、TIFF、WebP、GIF、HEIC 或 AVIF 照片。</translation>
    </message>
    <message>
        <source>not a video that can be played.</source>
        <translation>不是可以播放的视频。</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>object</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>off</source>
        <translation>灭</translation>
    </message>
    <message>
        <source>on</source>
        <translation>亮</translation>
    </message>
    <message>
        <source>on, off, fault</source>
        <translation>亮、灭、故障</translation>
    </message>
    <message>
        <source>other model: {value}</source>
        <translation>对比模型：{value}</translation>
    </message>
    <message>
        <source>power lamp</source>
        <translation>电源灯</translation>
    </message>
    <message>
        <source>pressure</source>
        <translation>压力</translation>
    </message>
    <message>
        <source>run lamp</source>
        <translation>运行灯</translation>
    </message>
    <message>
        <source>seconds</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>ssh cannot be started ({cause}). Install OpenSSH.</source>
        <translation>无法启动 ssh（{cause}）。请安装 OpenSSH。</translation>
    </message>
    <message>
        <source>state</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>the disk has no room for its {size:,} MB</source>
        <translation>磁盘容不下它的 {size:,} MB</translation>
    </message>
    <message>
        <source>the file cannot be opened ({cause}).</source>
        <translation>无法打开文件（{cause}）。</translation>
    </message>
    <message>
        <source>the file has been changed since it was added, so its labels may not fit it.</source>
        <translation>该文件在添加后被改动过，原有标注可能不再适用。</translation>
    </message>
    <message>
        <source>the file is empty.</source>
        <translation>文件是空的。</translation>
    </message>
    <message>
        <source>the file is larger than 1 GB.</source>
        <translation>文件超过 1 GB。</translation>
    </message>
    <message>
        <source>the folder cannot be opened ({cause}).</source>
        <translation>无法打开文件夹（{cause}）。</translation>
    </message>
    <message>
        <source>the kind “{kind}” is not one of {kinds}</source>
        <translation>类型“{kind}”不属于 {kinds}</translation>
    </message>
    <message>
        <source>the model in use</source>
        <translation>当前模型</translation>
    </message>
    <message>
        <source>the path {path} leads out of it</source>
        <translation>路径 {path} 指向项目包之外</translation>
    </message>
    <message>
        <source>the photo is damaged ({cause}).</source>
        <translation>照片已损坏（{cause}）。</translation>
    </message>
    <message>
        <source>the starter models</source>
        <translation>内置模型</translation>
    </message>
    <message>
        <source>the video is cut short or damaged: it ends after {played:.1f} of its {duration:.1f} seconds.</source>
        <translation>视频不完整或已损坏：全长 {duration:.1f} 秒，在 {played:.1f} 秒处结束。</translation>
    </message>
    <message>
        <source>there is no such file.</source>
        <translation>没有这个文件。</translation>
    </message>
    <message>
        <source>there is not enough free memory to open it.</source>
        <translation>可用内存不足，无法打开。</translation>
    </message>
    <message>
        <source>this computer</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>to</source>
        <translation>到</translation>
    </message>
    <message>
        <source>training photos</source>
        <translation>训练照片</translation>
    </message>
    <message>
        <source>two images have the same id</source>
        <translation>两张图像的 id 相同</translation>
    </message>
    <message>
        <source>unknown class</source>
        <translation>未知类别</translation>
    </message>
    <message>
        <source>unreadable</source>
        <translation>无法辨认</translation>
    </message>
    <message>
        <source>until time is up</source>
        <translation>直到时间用完</translation>
    </message>
    <message>
        <source>validation photos</source>
        <translation>验证照片</translation>
    </message>
    <message>
        <source>vs {value}</source>
        <translation>对比 {value}</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>{:.0%} of readings exactly right</source>
        <translation>{:.0%} 的读数完全正确</translation>
    </message>
    <message>
        <source>{:.0%} of small boxes found</source>
        <translation>小目标检出 {:.0%}</translation>
    </message>
    <message>
        <source>{:.0%} one to two</source>
        <translation>{:.0%} 差一至两格</translation>
    </message>
    <message>
        <source>{:.0%} over two</source>
        <translation>{:.0%} 超过两格</translation>
    </message>
    <message>
        <source>{:.0%} within one division</source>
        <translation>{:.0%} 在一格以内</translation>
    </message>
    <message>
        <source>{count:,} more are listed in the workbook.</source>
        <translation>另有 {count:,} 项，详见工作簿。</translation>
    </message>
    <message>
        <source>{count:.0f} days</source>
        <translation>{count:.0f} 天</translation>
    </message>
    <message>
        <source>{count:.0f} hours</source>
        <translation>{count:.0f} 小时</translation>
    </message>
    <message>
        <source>{count:.0f} min</source>
        <translation>{count:.0f} 分钟</translation>
    </message>
    <message>
        <source>{count:.0f} s</source>
        <translation>{count:.0f} 秒</translation>
    </message>
    <message>
        <source>{file} and {count:,} more like it</source>
        <translation>{file} 及另外 {count:,} 个同类文件</translation>
    </message>
    <message>
        <source>{file}, annotation {id}</source>
        <translation>{file}，标注 {id}</translation>
    </message>
    <message>
        <source>{file}, line {line}</source>
        <translation>{file}，第 {line} 行</translation>
    </message>
    <message>
        <source>{file}, row {line}: {problem}</source>
        <translation>{file}，第 {line} 行：{problem}</translation>
    </message>
    <message>
        <source>{file}, row {row}</source>
        <translation>{file}，第 {row} 行</translation>
    </message>
    <message>
        <source>{file}, row {row}: skipped. {cause}</source>
        <translation>{file}，第 {row} 行：已跳过。{cause}</translation>
    </message>
    <message>
        <source>{file}, task {id}: skipped, it names no photo.</source>
        <translation>{file}，任务 {id}：已跳过，未写明照片。</translation>
    </message>
    <message>
        <source>{file}: a box is kept without its reading. {cause}</source>
        <translation>{file}：保留了一个框但未保留读数。{cause}</translation>
    </message>
    <message>
        <source>{file}: a box of “{name}” skipped, it lies outside the photo.</source>
        <translation>{file}：已跳过“{name}”的一个框，它在照片之外。</translation>
    </message>
    <message>
        <source>{file}: a table, not imported. If it has readings, import it by itself.</source>
        <translation>{file}：表格，未导入。如果其中有读数，请单独导入。</translation>
    </message>
    <message>
        <source>{file}: already exists, and replacing it would lose what it holds. Choose another name.</source>
        <translation>{file}：已存在，替换它会丢失其中的内容。请换一个名称。</translation>
    </message>
    <message>
        <source>{file}: an entry is malformed ({cause}).</source>
        <translation>{file}：某个条目格式有误（{cause}）。</translation>
    </message>
    <message>
        <source>{file}: an entry lacks its {name}.</source>
        <translation>{file}：某个条目缺少 {name}。</translation>
    </message>
    <message>
        <source>{file}: an incomplete archive does not replace it. Choose another name.</source>
        <translation>{file}：不完整的项目包不能替换它。请换一个名称。</translation>
    </message>
    <message>
        <source>{file}: cannot be opened ({cause}).</source>
        <translation>{file}：无法打开（{cause}）。</translation>
    </message>
    <message>
        <source>{file}: cannot be read ({cause}).</source>
        <translation>{file}：无法读取（{cause}）。</translation>
    </message>
    <message>
        <source>{file}: could not be saved ({cause}).</source>
        <translation>{file}：无法保存（{cause}）。</translation>
    </message>
    <message>
        <source>{file}: damaged, and left as it is ({cause}).</source>
        <translation>{file}：已损坏，未作改动（{cause}）。</translation>
    </message>
    <message>
        <source>{file}: frames taken: {taken}; skipped as nearly the same: {skipped}.</source>
        <translation>{file}：提取 {taken} 帧；因几乎相同而跳过 {skipped} 帧。</translation>
    </message>
    <message>
        <source>{file}: holds &lt;{found}&gt; where &lt;{tag}&gt; belongs.</source>
        <translation>{file}：应为 &lt;{tag}&gt; 之处却是 &lt;{found}&gt;。</translation>
    </message>
    <message>
        <source>{file}: it does not fit this run, which cannot be resumed. Train again.</source>
        <translation>{file}：与此次训练不匹配，无法继续。请重新训练。</translation>
    </message>
    <message>
        <source>{file}: it is unclear which column has the meters&apos; ids.</source>
        <translation>{file}：无法确定哪一列是表号。</translation>
    </message>
    <message>
        <source>{file}: its label file says {declared} for {actual}. Check its boxes.</source>
        <translation>{file}：标注文件写的是 {declared}，实际为 {actual}。请检查其框。</translation>
    </message>
    <message>
        <source>{file}: kept {kept} where the file has {other}.</source>
        <translation>{file}：保留 {kept}，文件中为 {other}。</translation>
    </message>
    <message>
        <source>{file}: labels skipped, made for {declared} and not {actual}.</source>
        <translation>{file}：已跳过标注，它是按 {declared} 而非 {actual} 制作的。</translation>
    </message>
    <message>
        <source>{file}: made by a newer MeterStudio (format {version}). Update MeterStudio to open it.</source>
        <translation>{file}：由更新版本的 MeterStudio 创建（格式 {version}），请升级后打开。</translation>
    </message>
    <message>
        <source>{file}: made by a newer MeterStudio. Update MeterStudio to use it.</source>
        <translation>{file}：由更新版本的 MeterStudio 创建，请升级后使用。</translation>
    </message>
    <message>
        <source>{file}: no cell names a photo of this project. Add the photos first.</source>
        <translation>{file}：没有单元格写着本项目照片的名称。请先添加照片。</translation>
    </message>
    <message>
        <source>{file}: no column has readings.</source>
        <translation>{file}：没有任何一列含读数。</translation>
    </message>
    <message>
        <source>{file}: no photos here, and no archive or labels that can be read ({titles}).</source>
        <translation>{file}：这里没有照片，也没有可读取的项目包或标注（{titles}）。</translation>
    </message>
    <message>
        <source>{file}: none of the photos that it lists can be found or opened.</source>
        <translation>{file}：其中列出的照片都找不到或打不开。</translation>
    </message>
    <message>
        <source>{file}: not a run&apos;s record.</source>
        <translation>{file}：不是训练记录。</translation>
    </message>
    <message>
        <source>{file}: not valid JSON ({cause}).</source>
        <translation>{file}：不是有效的 JSON（{cause}）。</translation>
    </message>
    <message>
        <source>{file}: not valid XML ({cause}).</source>
        <translation>{file}：不是有效的 XML（{cause}）。</translation>
    </message>
    <message>
        <source>{file}: not valid YAML ({cause}).</source>
        <translation>{file}：不是有效的 YAML（{cause}）。</translation>
    </message>
    <message>
        <source>{file}: refused, because {cause}.</source>
        <translation>{file}：已拒绝，因为{cause}。</translation>
    </message>
    <message>
        <source>{file}: save this table as .xlsx or .csv first.</source>
        <translation>{file}：请先将此表格另存为 .xlsx 或 .csv。</translation>
    </message>
    <message>
        <source>{file}: save this table as XLSX or CSV first.</source>
        <translation>{file}：请先将此表格另存为 XLSX 或 CSV。</translation>
    </message>
    <message>
        <source>{file}: several sheets list meters: {names}.</source>
        <translation>{file}：多个工作表都列有仪表：{names}。</translation>
    </message>
    <message>
        <source>{file}: skipped, the same photo as {name}.</source>
        <translation>{file}：已跳过，与 {name} 是同一张照片。</translation>
    </message>
    <message>
        <source>{file}: skipped, {cause}</source>
        <translation>{file}：已跳过，{cause}</translation>
    </message>
    <message>
        <source>{file}: the file has {other}, but {kept} was waiting. Both are kept: delete the wrong one.</source>
        <translation>{file}：文件中是 {other}，但已有待确认的读数 {kept}。两者均已保留，请删除错误的一个。</translation>
    </message>
    <message>
        <source>{file}: the name must end in .csv, .xlsx or .json.</source>
        <translation>{file}：文件名须以 .csv、.xlsx 或 .json 结尾。</translation>
    </message>
    <message>
        <source>{file}: the name must end in {suffix} for this format.</source>
        <translation>{file}：此格式的文件名必须以 {suffix} 结尾。</translation>
    </message>
    <message>
        <source>{file}: the reading {text} is left out. {cause}</source>
        <translation>{file}：读数 {text} 未导入。{cause}</translation>
    </message>
    <message>
        <source>{file}: the row of {name} has more cells than there are headings. Put a decimal comma in quotes.</source>
        <translation>{file}：{name} 所在行的单元格比表头多。带小数逗号的数请加引号。</translation>
    </message>
    <message>
        <source>{file}: the same picture as {name}, kept apart.</source>
        <translation>{file}：与 {name} 是同一张图片，已分开保存。</translation>
    </message>
    <message>
        <source>{file}: the sheet “{sheet}” has no boxes.</source>
        <translation>{file}：工作表“{sheet}”中没有标注框。</translation>
    </message>
    <message>
        <source>{file}: the sheet “{sheet}” was not read.</source>
        <translation>{file}：未读取工作表“{sheet}”。</translation>
    </message>
    <message>
        <source>{file}: there are no labels here to evaluate on.</source>
        <translation>{file}：这里没有可用于评估的标注。</translation>
    </message>
    <message>
        <source>{file}: there are no meters in this table.</source>
        <translation>{file}：表格中没有仪表。</translation>
    </message>
    <message>
        <source>{file}: there is no sheet “{name}”.</source>
        <translation>{file}：没有工作表“{name}”。</translation>
    </message>
    <message>
        <source>{file}: there is no such file or folder.</source>
        <translation>{file}：没有这个文件或文件夹。</translation>
    </message>
    <message>
        <source>{file}: these weights cannot be read ({cause}).</source>
        <translation>{file}：无法读取这些权重（{cause}）。</translation>
    </message>
    <message>
        <source>{file}: this archive cannot be unpacked ({cause}).</source>
        <translation>{file}：无法解压该项目包（{cause}）。</translation>
    </message>
    <message>
        <source>{file}: this folder has several tables. Import them one at a time.</source>
        <translation>{file}：此文件夹中有多个表格，请逐个导入。</translation>
    </message>
    <message>
        <source>{file}: this is a project. Drop it by itself to open or merge it.</source>
        <translation>{file}：这是一个项目。请单独拖入以打开或合并。</translation>
    </message>
    <message>
        <source>{file}: this is a table of boxes, but no column is headed “file”.</source>
        <translation>{file}：这是标注框表格，但没有表头为“file”的列。</translation>
    </message>
    <message>
        <source>{file}: this is a table of boxes, but x and y may be a corner or the centre.</source>
        <translation>{file}：这是标注框表格，但无法确定 x、y 是角点还是中心。</translation>
    </message>
    <message>
        <source>{file}: this is no longer the photo that was added.</source>
        <translation>{file}：这已不是当初添加的那张照片。</translation>
    </message>
    <message>
        <source>{file}: this model cannot be read ({cause}).</source>
        <translation>{file}：无法读取此模型（{cause}）。</translation>
    </message>
    <message>
        <source>{file}: this model is damaged or missing. Train again, or choose another run.</source>
        <translation>{file}：此模型已损坏或缺失。请重新训练，或选择另一次训练。</translation>
    </message>
    <message>
        <source>{file}: this photo is missing, so its labels are skipped.</source>
        <translation>{file}：找不到这张照片，已跳过其标注。</translation>
    </message>
    <message>
        <source>{file}: this table cannot be read ({cause}).</source>
        <translation>{file}：无法读取该表格（{cause}）。</translation>
    </message>
    <message>
        <source>{file}: tracks are not supported. Export it as “CVAT for images”.</source>
        <translation>{file}：不支持轨迹标注。请以“CVAT for images”格式导出。</translation>
    </message>
    <message>
        <source>{folder}: already exists and is not an empty folder.</source>
        <translation>{folder}：已存在，且不是空文件夹。</translation>
    </message>
    <message>
        <source>{folder}: not a MeterStudio project (it has no {project_file}).</source>
        <translation>{folder}：不是 MeterStudio 项目（其中没有 {project_file}）。</translation>
    </message>
    <message>
        <source>{folder}: opened for reading only.</source>
        <translation>{folder}：以只读方式打开。</translation>
    </message>
    <message>
        <source>{folder}: the project&apos;s folder is gone. Is its drive still plugged in?</source>
        <translation>{folder}：项目文件夹不见了。它所在的磁盘还连接着吗？</translation>
    </message>
    <message>
        <source>{folder}: the starter models are in use. Make a run active, or name one to export.</source>
        <translation>{folder}：当前使用的是内置模型。请先将某次训练设为当前，或指定要导出的那一次。</translation>
    </message>
    <message>
        <source>{folder}: there are no photos in this folder.</source>
        <translation>{folder}：该文件夹中没有照片。</translation>
    </message>
    <message>
        <source>{folder}: there is no model to export. Train one first.</source>
        <translation>{folder}：没有可导出的模型，请先训练。</translation>
    </message>
    <message>
        <source>{folder}: there is no run called {run_id}.</source>
        <translation>{folder}：没有名为 {run_id} 的训练记录。</translation>
    </message>
    <message>
        <source>{folder}: there is no unfinished run to resume.</source>
        <translation>{folder}：没有可继续的未完成训练。</translation>
    </message>
    <message>
        <source>{folder}: this project is already being trained.</source>
        <translation>{folder}：该项目正在训练中。</translation>
    </message>
    <message>
        <source>{folder}: this project is open in another MeterStudio. Close it there first.</source>
        <translation>{folder}：该项目已在另一个 MeterStudio 中打开，请先在那里关闭。</translation>
    </message>
    <message>
        <source>{folder}: this run has no model yet. Resume it, or train again.</source>
        <translation>{folder}：这次训练还没有模型。请继续或重新训练。</translation>
    </message>
    <message>
        <source>{fraction:.1%} of scale</source>
        <translation>量程的 {fraction:.1%}</translation>
    </message>
    <message>
        <source>{host}: MeterStudio was not found there as “{program}”. Give its full path.</source>
        <translation>{host}：在那里找不到“{program}”。请填写 MeterStudio 的完整路径。</translation>
    </message>
    <message>
        <source>{key} already does this: {command}</source>
        <translation>{key} 已用于：{command}</translation>
    </message>
    <message>
        <source>{key} has a fixed use.</source>
        <translation>{key} 有固定用途。</translation>
    </message>
    <message>
        <source>{key} shows all the keys.</source>
        <translation>按 {key} 查看所有快捷键。</translation>
    </message>
    <message>
        <source>{low:.1%} to {high:.1%}, of {count:,}</source>
        <translation>{low:.1%} 至 {high:.1%}，共 {count:,} 个</translation>
    </message>
    <message>
        <source>{method} cannot learn these classes: {names}.</source>
        <translation>{method} 无法学习这些类别：{names}。</translation>
    </message>
    <message>
        <source>{model} (in use)</source>
        <translation>{model}（使用中）</translation>
    </message>
    <message>
        <source>{name} (missing)</source>
        <translation>{name}（缺失）</translation>
    </message>
    <message>
        <source>{name} copy</source>
        <translation>{name} 副本</translation>
    </message>
    <message>
        <source>{name} has its labels but no file: {cause}</source>
        <translation>{name} 有标注但没有文件：{cause}</translation>
    </message>
    <message>
        <source>{name} has several boxes that it could belong to.</source>
        <translation>{name} 上有多个框，无法确定属于哪一个。</translation>
    </message>
    <message>
        <source>{name} is left out: its file is missing, or has been changed.</source>
        <translation>已略过 {name}：文件缺失或已被改动。</translation>
    </message>
    <message>
        <source>{name} is left out: {cause}</source>
        <translation>已略过 {name}：{cause}</translation>
    </message>
    <message>
        <source>{name}: both copies changed it. Yours is kept until you merge again and choose.</source>
        <translation>{name}：两份副本都修改了它。在再次合并并做出选择之前，保留你的版本。</translation>
    </message>
    <message>
        <source>{name}: its digits could not be counted. Check its reading.</source>
        <translation>{name}：无法确定位数，请核对其读数。</translation>
    </message>
    <message>
        <source>{name}: no labelled photo has this name, so it cannot be the template.</source>
        <translation>{name}：没有这个名称的已标注照片，不能用作模板。</translation>
    </message>
    <message>
        <source>{number} is off the scale of {name}, {range:g} to {range2:g}.</source>
        <translation>{number} 超出了 {name} 的量程（{range:g} 至 {range2:g}）。</translation>
    </message>
    <message>
        <source>{path} is a link to a file outside it</source>
        <translation>{path} 链接到了外部文件</translation>
    </message>
    <message>
        <source>{problem} Your edits are kept while the window is open, and saved as soon as that is fixed.</source>
        <translation>{problem}窗口打开期间你的修改会保留，问题解决后立即保存。</translation>
    </message>
    <message>
        <source>{rate:.0f} frames/s</source>
        <translation>{rate:.0f} 帧/秒</translation>
    </message>
    <message>
        <source>{shown:,} of {total:,}</source>
        <translation>{shown:,} / {total:,}</translation>
    </message>
    <message>
        <source>{start:g} to {end:g}</source>
        <translation>{start:g}～{end:g}</translation>
    </message>
    <message>
        <source>{time} left</source>
        <translation>剩余 {time}</translation>
    </message>
    <message>
        <source>{title}: {count:,} of {total:,}</source>
        <translation>{title}：{count:,} / {total:,}</translation>
    </message>
    <message>
        <source>{value} is not a usable number</source>
        <translation>{value} 不是可用的数字</translation>
    </message>
    <message>
        <source>{verb}: {step}</source>
        <translation>{verb}：{step}</translation>
    </message>
    <message>
        <source>{where}: a shape skipped, {cause}.</source>
        <translation>{where}：已跳过一个形状，{cause}。</translation>
    </message>
    <message>
        <source>{where}: skipped, it is not a photo&apos;s name and a list of shapes.</source>
        <translation>{where}：已跳过，不是“照片名加图形列表”的格式。</translation>
    </message>
    <message>
        <source>{where}: skipped, it names no photo.</source>
        <translation>{where}：已跳过，未写明照片。</translation>
    </message>
    <message>
        <source>{width} × {height} is more than {most_pixels} megapixels.</source>
        <translation>{width} × {height} 超过了 {most_pixels} MP 的像素上限。</translation>
    </message>
    <message>
        <source>{words}, on {photos}</source>
        <translation>{words}（{photos}）</translation>
    </message>
    <message>
        <source>{} box</source>
        <translation>{} 个框</translation>
    </message>
    <message>
        <source>{} boxes</source>
        <translation>{} 个框</translation>
    </message>
    <message>
        <source>{} meter</source>
        <translation>{} 块表</translation>
    </message>
    <message>
        <source>{} meters</source>
        <translation>{} 块表</translation>
    </message>
    <message>
        <source>{} more photo</source>
        <translation>{} 张照片</translation>
    </message>
    <message>
        <source>{} more photos</source>
        <translation>{} 张照片</translation>
    </message>
    <message>
        <source>{} photo</source>
        <translation>{} 张照片</translation>
    </message>
    <message>
        <source>{} photos</source>
        <translation>{} 张照片</translation>
    </message>
    <message>
        <source>“{heading}” is kept as text, since it is unclear whether day or month comes first. Write dates as 2026-03-31.</source>
        <translation>无法确定“{heading}”中日和月的顺序，已按文本保留。日期请写成 2026-03-31 的形式。</translation>
    </message>
    <message>
        <source>“{host}” is not a host. Give it as you would to ssh, such as name@server.</source>
        <translation>“{host}”不是主机名。请按 ssh 的写法填写，如 name@server。</translation>
    </message>
    <message>
        <source>“{name}” has too few boxes to learn from</source>
        <translation>“{name}”的框太少，不足以学习</translation>
    </message>
    <message>
        <source>“{name}” is no class of this project, so it is left out.</source>
        <translation>“{name}”不是本项目的类别，已略过。</translation>
    </message>
    <message>
        <source>“{name}” is not one of the classes that take a reading: {names}.</source>
        <translation>“{name}”不是带读数的类别。带读数的类别有：{names}。</translation>
    </message>
    <message>
        <source>“{name}” stays of kind {kind}, though the file has it as {other}.</source>
        <translation>“{name}”仍为 {kind} 类型，尽管文件中是 {other}。</translation>
    </message>
    <message>
        <source>“{name}” takes no reading. Change its kind to digits first.</source>
        <translation>“{name}”不接受读数。请先把它的类型改为数字。</translation>
    </message>
    <message>
        <source>“{shape}” shapes enclose nothing</source>
        <translation>“{shape}”形状不围成区域</translation>
    </message>
    <message>
        <source>“{text}” has {count} digits, and {name} has {wanted}.</source>
        <translation>“{text}”有 {count} 位，而 {name} 应为 {wanted} 位。</translation>
    </message>
    <message>
        <source>“{text}” is neither yes nor no.</source>
        <translation>“{text}”既不是“是”也不是“否”。</translation>
    </message>
    <message>
        <source>“{text}” is not a date. Write it as 2026-03-31.</source>
        <translation>“{text}”不是日期，请写成 2026-03-31 的形式。</translation>
    </message>
    <message>
        <source>“{text}” is not a number.</source>
        <translation>“{text}”不是数字。</translation>
    </message>
    <message>
        <source>“{text}” is not a range. Write it as 0 to 16.</source>
        <translation>“{text}”不是量程，请写成 0-16 的形式。</translation>
    </message>
    <message>
        <source>“{text}” is not a reading. Type the digits as shown, such as 00925 or -13.7.</source>
        <translation>“{text}”不是读数。请照显示输入数字，如 00925 或 -13.7。</translation>
    </message>
    <message>
        <source>“{text}” is not a whole number.</source>
        <translation>“{text}”不是整数。</translation>
    </message>
    <message>
        <source>“{text}” is not in its class&apos;s unit, {unit}.</source>
        <translation>“{text}”的单位与类别的单位 {unit} 不符。</translation>
    </message>
</context>
</TS>
