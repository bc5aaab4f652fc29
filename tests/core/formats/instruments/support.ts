import { read as readFiles } from "#tests/core/formats/gis/support.ts";
import { sentence } from "./sentence.ts";

export async function read(name: string, content: string | Uint8Array, options = {}) {
  const result = await readFiles({ [name]: content }, options);
  const points = (result.features ?? []).map(({ name, code, attributes, vertices: [{ north, east, height }] }) => ({
    name,
    code,
    north,
    east,
    height,
    ...attributes,
  }));
  return { ...result, points, column: (heading: string) => points.map((point) => point[heading]) };
}

/** `minutes` are those of the latitude, after 30°. */
export const gga = (clock: string, minutes = "30.0000", quality = 4, talker = "GN") =>
  sentence(`${talker}GGA,${clock},30${minutes},N,11418.0000,E,${quality},21,0.6,25.120,M,-14.221,M,1.0,0131`);
export const rmc = (clock: string, date: string) =>
  sentence(`GPRMC,${clock},A,3030.0000,N,11418.0000,E,0.1,0.0,${date},,,R`);
export const dpt = (depth: string) => sentence(`SDDPT,${depth},0.4`);

export const NMEA = [
  gga("031520.00"),
  rmc("031520.00", "170524"),
  sentence("GNGSA,A,3,01,02,03,04,05,06,,,,,,,1.30,0.60,1.10,1"),
  sentence("GNGST,031520.00,0.5,0.02,0.01,10.0,0.009,0.012,0.031"),
  dpt("5.30"),
  dpt("5.35"),
  gga("031521.00", "30.0006", 5),
].join("");

export const pos = (headings: string, ...epochs: string[]) =>
  [
    "% program   : RTKPOST ver.2.4.3",
    "% ref pos   : 30.500000000  114.300000000    25.0000",
    `%  ${headings}   Q  ns   sdn(m)   sde(m)   sdu(m)  sdne(m)  sdeu(m)  sdun(m) age(s)  ratio`,
    ...epochs,
    "",
  ].join("\r\n");
export const POS_QUALITY = "1  14   0.0090   0.0120   0.0310   0.0000   0.0000   0.0000   1.00   12.5";
export const POS = pos(
  "GPST latitude(deg) longitude(deg) height(m)",
  `2024/05/17 03:15:38.000   30.500000000  114.300000000    25.0000   ${POS_QUALITY}`,
);

export const MRK =
  "7\t443738.500000\t[2314]\t   -11,N\t    42,E\t   181,V\t-30.50000001,Lat\t114.30000002,Lon\t125.031,Ellh\t0.009000, 0.012000, 0.031000\t50,Q\n";

export const GSI = [
  "110001+0000STN1 84..10+00500000 85..10+00200000 86..10+00010000 88..10+00001500 ",
  "110002+00000A10 21.322+03496940 22.322+09364360 31..00+00030485 81..00+00515836 82..00+00225871 83..00-00003079 71....+0000KERB ",
  "110003+00000011 21.322+03496940 22.322+09364360 31..00+00030485 ",
  "110004+00000012 21.322+03496940 22.322+09364360 31..00+00000000 81..00+00000000 82..00+00000000 83..00+00000000 ",
  "",
].join("\r\n");

/** In EPSG:4547, 30.5° N and 114.3° E are 3375580.0002 north and 528799.7425 east, by PROJ. */
export const RW5 = `JB,NMsite,DT05-17-2024,TM11:00:00
MO,AD0,UN1,SF1.00000000,EC0,EO0.0,AU0
--User Defined: CHINA/CGCS2000 114E
BP,PNB1,LA30.310000000000,LN114.180000000000,EL40.0000,AG1.5000,PA0.0700,ATAPC,SRROVER,--
--Entered Rover HR: 2.0000 m, Vertical
LS,HR2.0700
GPS,PN101,LA30.300000000000,LN114.180000000000,EL27.070000,--EP, north side
--GS,PN101,N 3375580.0002,E 528799.7425,EL39.2210,--EP, north side
--GT,PN101,SW2314,ST443738000,EW2314,ET443738000
--HSDV:0.015, VSDV:0.031, STATUS:FLOAT, SATS:21, AGE:1.0, PDOP:1.300, HDOP:0.600
SP,PN7,N 3375500.0000,E 528700.0000,EL38.0000,--CP
OC,OP7,N 3375500.0000,E 528700.0000,EL38.000,--CP
BK,OP7,BP101,BS,BC0.0000
SS,OP7,FP102,AR359.5959,ZE90.5404,SD10.996,--CK
`;

const grid = (tag: string, north: number) =>
  `<${tag}><North>${north}</North><East>528799.7425</East><Elevation>39.221</Elevation></${tag}>`;
const shot = (id: string, name: string, method: string, north: number, deleted = false) => `
<PointRecord ID="${id}" TimeStamp="2024-05-17T11:15:20"><Name>${name}</Name><Code>EP</Code><SurveyMethod>${method}</SurveyMethod>
<Deleted>${deleted}</Deleted><RTK_Base>B1</RTK_Base><AntennaID>2</AntennaID>${grid("ComputedGrid", north)}
<Precision><Horizontal>0.015</Horizontal><Vertical>3.1E-02</Vertical></Precision>
<QualityControl1><NumberOfSatellites>21</NumberOfSatellites><PDOP>1.3</PDOP>
<StartTime><GPSWeek>2314</GPSWeek><Seconds>443738</Seconds></StartTime></QualityControl1>
<Features><Feature Name="EP"><Attribute><Name>Surface</Name><Value>Asphalt</Value></Attribute></Feature></Features></PointRecord>`;
const degrees = (latitude: number) =>
  `<WGS84><Latitude>${latitude}</Latitude><Longitude>114.3</Longitude><Height>25</Height></WGS84>`;

export const JOBXML = `<?xml version="1.0" encoding="UTF-8"?>
<JOBFile jobName="site" version="5.72"><FieldBook>
<PointRecord ID="1"><Name>B1</Name><Method>FromBase</Method><SurveyMethod>KeyedIn</SurveyMethod>${degrees(30.51)}</PointRecord>
<AntennaRecord ID="2"><MeasuredHeight>2</MeasuredHeight><ReducedHeight>2.07</ReducedHeight></AntennaRecord>
${shot("3", "101", "NetworkFix", 3375580.0002)}${shot("4", "101", "NetworkFloat", 3375580.2)}${shot("5", "102", "Fix", 3375590, true)}
<PointRecord ID="6"><Name>101</Name><SurveyMethod>Conventional</SurveyMethod><Circle><EDMDistance>5</EDMDistance></Circle></PointRecord>
</FieldBook><Reductions>
<Point><ID>1</ID><Name>B1</Name>${degrees(30.51)}${grid("Grid", 3376688.6)}</Point>
<Point><ID>3</ID><Name>101</Name><Code>EP</Code><SurveyMethod>NetworkFix</SurveyMethod>${degrees(30.5)}${grid("Grid", 3375580.0002)}</Point>
</Reductions><Environment><CoordinateSystem><SystemName>China</SystemName><ZoneName>CM 114E</ZoneName><DatumName>CGCS2000</DatumName>
<Ellipsoid><EarthRadius>6378137</EarthRadius><Flattening>0.00335281068118</Flattening></Ellipsoid>
<Projection><Type>TransverseMercator</Type><CentralLatitude>0</CentralLatitude><CentralLongitude>114</CentralLongitude>
<FalseNorthing>0</FalseNorthing><FalseEasting>500000</FalseEasting><Scale>1</Scale><GridOrientation>IncreasingNorthEast</GridOrientation></Projection>
<LocalSite><Type>Grid</Type></LocalSite>
<Datum><Type>ThreeParameter</Type><Direction>WGS84ToLocal</Direction><TranslationX>0</TranslationX><TranslationY>0</TranslationY><TranslationZ>0</TranslationZ></Datum>
<HorizontalAdjustment><Type>NoAdjustment</Type></HorizontalAdjustment>
<VerticalAdjustment><Type>GeoidModel</Type><GeoidName>EGM2008</GeoidName></VerticalAdjustment>
</CoordinateSystem></Environment></JOBFile>`;

export const ODM = `WGS84 UTM 11S
235000.50 3811000.25 12.5 36.5 22.5 a.jpg gcp1
235000.50\t3811000.25\t12.5\t136.5\t122.5\tb.JPG\tgcp1
235010 3811020 NaN 1 2 b.JPG
`;

export const SOUNDINGS = `latitude,longitude,depth,time
,,0.70,1715915719500
30.50000,114.30000,1.00,1715915720000
,,1.10,1715915720250
0.0,0.0,1.20,1715915720750
30.50004,114.30008,1.30,1715915721000
,,1.40,1715915722000
30.50100,114.30100,1.50,1715915730000
,,1.60,1715915730100
`;
