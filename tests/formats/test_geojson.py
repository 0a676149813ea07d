import json

import pytest

from tests.formats.samples import notes, read, refusal


def feature(coordinates, kind="Point", **properties):
    return {
        "type": "Feature",
        "properties": properties,
        "geometry": {"type": kind, "coordinates": coordinates},
    }


def collection(*features):
    return json.dumps({"type": "FeatureCollection", "features": features})


def test_points_are_longitude_first_and_named():
    text = collection(
        feature([116.4, 39.9, 50], country="CN", NAME="北京"), feature(["2.5", 48], country="FR")
    )
    cities = read(text).cities
    assert (cities.metric, cities.points.tolist()) == ("great-circle", [[39.9, 116.4], [48, 2.5]])
    assert cities.names == ("北京", "FR")
    assert read(text, name_column="country").cities.names == ("CN", "FR")
    assert read(text, kind="planar").cities.points[0].tolist() == [116.4, 39.9]


def test_lines_are_left_out_with_a_note():
    line = feature([[0, 0], [1, 1]], "LineString")
    reading = read(collection(line, feature([[1, 2], [3, 4]], "MultiPoint")))
    assert len(reading.cities) == 2
    assert "left out: 1" in notes(reading)
    assert "no points" in refusal(collection(line))


@pytest.mark.parametrize(
    "bad",
    [feature([1, None]), feature([1]), feature([float("nan"), 1]), feature([39, 116]), {"geometry": 3}, 7],
)
def test_a_bad_feature_is_named(bad):
    assert "Feature 2" in refusal(collection(feature([1, 2]), bad))


def test_other_json():
    assert "line 2" in refusal('{"type":\n oops}')
    assert "neither" in refusal('{"a": 1}')
    assert "nested" in refusal("[" * 100_000)


def test_options_that_do_not_apply_are_reported():
    assert "not used" in notes(read(collection(feature([1, 2])), columns="2,1"))


def test_records_with_a_column_of_types_are_a_table():
    assert read('[{"type": "Point", "x": 1, "y": 2}]').cities.points.tolist() == [[1, 2]]


def test_null_and_nested_geometry():
    inner = {"type": "GeometryCollection", "geometries": [feature([3, 4])["geometry"]]}
    nested = {"geometry": {"type": "GeometryCollection", "geometries": [feature([1, 2])["geometry"], inner]}}
    reading = read(collection(feature([]), {"type": "Feature", "geometry": None}, nested))
    assert reading.cities.points.tolist() == [[2, 1], [4, 3]]
    assert "without a position were left out: 2" in notes(reading)


def test_a_coordinate_system_other_than_degrees_needs_a_kind():
    def within(name):
        return json.dumps({"crs": {"properties": {"name": name}}, "features": [feature([1, 2])]})

    assert "“EPSG:3857”" in refusal(within("EPSG:3857"))
    assert read(within("EPSG:3857"), kind="planar").cities.metric == "euclidean"
    assert read(within("urn:ogc:def:crs:OGC:1.3:CRS84")).cities.metric == "great-circle"
