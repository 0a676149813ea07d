from tests.formats.samples import notes, read, refusal


def test_kml_lines_are_left_out_with_a_note():
    reading = read(
        "<kml><Folder><Placemark><name>A</name><MultiGeometry><Point><coordinates>2,1</coordinates></Point>"
        "<LineString/></MultiGeometry></Placemark></Folder></kml>"
    )
    assert (reading.cities.names, reading.cities.points.tolist()) == (("A",), [[1, 2]])
    assert "left out: 1" in notes(reading)


def test_gpx_waypoints_come_before_a_track():
    gpx = '<?xml version="1.0"?><gpx xmlns="a">{}<trk><trkseg><trkpt lat="5" lon="6"/></trkseg></trk></gpx>'
    assert read(gpx.format('<wpt lon="2" lat="1"/>')).cities.points.tolist() == [[1, 2]]
    assert "no waypoints" in notes(read(gpx.format("")))


def test_refusals():
    assert "entities" in refusal('<!DOCTYPE kml [<!ENTITY a "b">]><kml>&a;</kml>')
    assert "line 2" in refusal("<kml>\n<a></kml>")
    assert "Feature 1" in refusal('<gpx><wpt lat="1"/></gpx>')
