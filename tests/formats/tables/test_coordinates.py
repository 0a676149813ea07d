import pytest

from solvers.formats import ReadOptions, preview_table
from tests.formats.samples import POINTS, TSPLIB, notes, read, refusal

CLEAN = "1.5,2\n-3.25,40\n7,8.5\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffX,Y\r\n" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\n\n") + ",,\n",
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ", "),
        CLEAN.replace(",", "，"),
        CLEAN.replace(",", "\u00a0"),
        "1.5,2\n-3.25，40\n7,8.5",
        "  1.5\t2\n-3.25   40 \n7 8.5\nEOF",
        "1,5;2\n−3,25;40\n7;8,5",
        "1,5 2,0\n-3,25 40,0\n7,0 8,5",
        '"1,5","2"\n"-3,25","40"\n"7","8,5"',
        '"1.5,2"\n"-3.25,40"\n"7,8.5"',
        "1.5e0,+2.\n(3.25),4E1\n７,8.50",
        "3\n" + CLEAN,
        "3\nx,y\n" + CLEAN,
        "sep=,\nMy 3 cities\n\nExported,2024\nx,y\nkm,km\n" + CLEAN + "Source: me",
        "Cities\n" + CLEAN,
        "x,y\n-,-\n" + CLEAN,
        "# made in 2024\n1.5,2 # home\n// next\n-3.25,40\n7,8.5",
        "# y x\n2 1.5\n40 -3.25\n8.5 7",
        "```csv\nx,y\n" + CLEAN + "```",
        "| y | x |\n|---|---|\n| 2 | 1.5 |\n| 40 | -3.25 |\n| 8.5 | 7 |",
        "0 1.5 2\n1 -3.25 40\n2 7 8.5",
        ",0,1\n0,1.5,2\n1,-3.25,40\n2,7,8.5",
        "x y\n1 1.5 2\n2 -3.25 40\n3 7 8.5",
        "City name x (km) y (km) size\nA 1.5 2 9\nNew B -3.25 40 9\nC 7 8.5 9",
        "demand,yCoord,X_COORD\n9,2,1.5\n9,40,-3.25\n9,8.5,7",
        "编号,横坐标,纵坐标\n5,1.5,2\n9,-3.25,40\n2,7,8.5",
        "name,x,y\nA,1.5,2\nB,-3.25,40\nC,7,8.5\nTotal,5.25,50.5",
        "#1,1.5,2\n#2,-3.25,40\n#3,7,8.5",
        "A: (1.5, 2)\nB: (-3.25, 40)\nC: (7, 8.5)",
        "(1.5, 2),\n(-3.25, 40),\n(7, 8.5)",
        "City 1 1.5 2\nCity 2 -3.25 40\nCity 3 7 8.5",
        "A\t\t1.5\t2\nAmsterdam\t-3.25\t40\nC\t\t7\t8.5",
        "Area 51   1.5   2\nB   -3.25   40\nC   7   8.5",
        "[[1.5, 2], [-3.25, 40], [7, 8.5]]",
        '[{"y": 2, "x": 1.5}, {"x": -3.25, "y": 40}, {"x": 7, "y": 8.5}]',
    ],
)
def test_every_way_of_writing_gives_the_same_points(text):
    cities = read(text).cities
    assert (cities.metric, cities.points.tolist()) == ("euclidean", POINTS)


@pytest.mark.parametrize(
    "text",
    [
        "Longitude,Latitude\n-70.5,-33.25\n2.75,48.5",
        "城市,经度（°）,纬度（°）\n甲,-70.5,-33.25\n乙,2.75,48.5",
        "lat_deg;lon_deg\n-33,250;-70,500\n48,500;2,750",
        "X (longitude),Y (latitude)\n-70.5,-33.25\n2.75,48.5",
        "70.5°W,33.25°S\n2.75°E,48.5°N",
        "A 33.25° S 70.5° W\nB 48.5° N 2.75° E",
        "33.25 S 70.5 W\n48.5 N 2.75 E",
        "lat,lon\n33°15′S,70°30′0″W\nN 48° 30',2°45'00\"E",
        "33°15'00\"S 70°30'00\"W\n48°30'00\"N 2°45'00\"E",
        "甲,西经70.5°,南纬33°15′\n乙,东经2.75°,北纬48.5°",
    ],
)
def test_headings_or_compass_letters_make_degrees(text):
    cities = read(text).cities
    assert (cities.metric, cities.points.tolist()) == ("great-circle", [[-33.25, -70.5], [48.5, 2.75]])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_chinese_in_any_usual_encoding(encoding):
    text = "# 2024\n城市,经度,纬度\n北京,116.4,39.9\n上海,121.5,31.2\n"
    assert read(text.encode(encoding)).cities.names == ("北京", "上海")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('name,x,y\n"Washington, DC",1,2\n=1+1,3,4\n,5,6', ("Washington, DC", "=1+1", "3")),
        ('name,x,y\n"Two\nlines",1,2\n<b>,3,4', ("Two lines", "<b>")),
        ("1 2 A\n3\u00a04\u00a0Gate 5\n5 6 B", ("A", "Gate 5", "B")),
        ("1 2 New York\n3 4 Rome", ("New York", "Rome")),
        ("Paris,France,1,2\nLyon,France,3,4", ("Paris", "Lyon")),
        ("id,x,y\n7,1,2\n9,3,4", ("7", "9")),
        ("N1,1,2\nE2,3,4", ("N1", "E2")),
        ("name,x,y\n#1 depot,1,2\n#2 shop,3,4", ("#1 depot", "#2 shop")),
        ("name,x,y\n#1 depot,1,2\nshop,3,4", ("#1 depot", "shop")),
    ],
)
def test_names(text, names):
    assert read(text).cities.names == names


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", ["no cities"]),
        ("x,y\n", ["no cities"]),
        ("Paris\nRome", ["two coordinates"]),
        ("x,y\n1,2\n\n3,nan", ["Line 4", "nan"]),
        ("x,y\n1,2\n3,1e999", ["Line 3", "1e999"]),
        ("x,y\n1,2\n#N/A,4", ["Line 3", "#N/A"]),
        ("name,x,y\nA,n/a,n/a\nB,1,2\nC,3,4", ["Line 2", "n/a"]),
        ("A,n/a,n/a\nB,1,2\nC,3,4", ["Line 1", "looks like a city"]),
        ("1,oops\n1,2\n3,4", ["Line 1", "looks like a city"]),
        ("A 5\nB 1 2\nC 3 4", ["Line 1", "looks like a city"]),
        ("name,x,y\nA,1,2\nB,,4", ["Line 3", "empty"]),
        ("name,x,y\nA,1,2\nB,3,4\nParis", ["Line 4", "Paris"]),
        ("x,y\n1,5,2,5\n3,5,4,5", ["Line 2", "4 cells"]),
        ("x,y\n1,2\n-,-\n3,4", ["Line 3", "“-”"]),
        ("48.5N,2.5E\n3E,40N", ["Line 2", "3E", "N or S"]),
        ("48.5N,2.5N\n40N,3N", ["Line 1", "2.5N", "E or W"]),
        ("lat,lon\n1,2\nnone,4", ["Line 3", "finite number"]),
        ("1,2\n3,4\n5,6,5\n7,8", ["Line 3", "3 cells"]),
        ("id x y load\n1 5 6 7\n2 5 7\n3 8 9 1", ["Line 3", "3 cells"]),
        ('name;x;y\n"A;1;2\nB;3;4\n"C";5;6\nD;7;8', ["line 2", "quotation"]),
        ("A\t1\t2\nB\tminus 3\t4\nC\t5\t6", ["Line 2", "minus 3"]),
        ("1.5km,2.5km\n1,2\n3,4", ["Line 1"]),
        ("4\n" + CLEAN, ["Line 1", "announces 4"]),
        ("5,6\nx,y\n1,2\n3,4", ["Line 1"]),
        ("lat,population\n1,2\n3,4", ["“columns”"]),
        ("lat1,lon1,lat2,lon2\n1,2,3,4\n5,6,7,8", ["“columns”", "3 (lat2)"]),
        ("lat,lon\n39.9,116.4\n116.4,39.9", ["Line 3", "116.4"]),
    ],
)
def test_a_fault_is_named(text, words):
    message = refusal(text)
    assert all(word in message for word in words), message


@pytest.mark.parametrize(
    ("text", "asked", "answer", "first"),
    [
        ("x;y\n1.304;2.312\n3.639;712", "“decimal”", {"decimal": "comma"}, [1304, 2312]),
        ("x;y\n1.304;2.312\n3.639;712", "1.304", {"decimal": "point"}, [1.304, 2.312]),
        ('x,y\n"1,304",5\n7,8', "line 2", {"decimal": "point"}, [1304, 5]),
        ("10 20 30\n45 50 60", "“columns”", {"columns": "2,3"}, [20, 30]),
        ("a,b,c\n10,20,30\n45,50,60", "“columns”", {"columns": ["C", 1, "b"]}, [30, 10, 20]),
        ("0,1\n.5,.5\n.1,.2\n.3,.4", "“header”", {"header": "yes"}, [0.5, 0.5]),
        ("0,1\n.5,.5\n.1,.2\n.3,.4", "“header”", {"header": "no"}, [0, 1]),
        ("lat,lon\n116.4,39.9", "swapped", {"kind": "geographic", "columns": "2,1"}, [39.9, 116.4]),
        ("lat,lon\n500,600", "planar", {"kind": "planar"}, [600, 500]),
    ],
)
def test_an_ambiguous_file_asks_and_the_option_answers(text, asked, answer, first):
    assert asked in refusal(text)
    assert read(text, **answer).cities.points[0].tolist() == first


@pytest.mark.parametrize(
    "text", ['"1,304",2.5', "1.304;2,5", "1 304;2,5", "1\u00a0304,0 2,5", "1'304.0,2.5", '"1,304.0",2.5']
)
def test_other_numbers_settle_what_separates_thousands(text):
    assert read(text).cities.points.tolist() == [[1304, 2.5]]


def test_three_decimals_are_not_thousands():
    assert read("1.304 2.312\n3.639 1.315").cities.points[0].tolist() == [1.304, 2.312]


def test_unlabelled_pairs_are_planar_with_a_hint():
    reading = read("116.4,39.9\n121.5,31.2")
    assert reading.cities.metric == "euclidean"
    assert "such as 2,1" in notes(reading)
    assert not read("0.1,0.2\n0.3,0.4").notes


def test_x_is_the_longitude_and_headings_order_chosen_columns():
    assert read("x,y\n116.4,39.9", kind="geographic").cities.points.tolist() == [[39.9, 116.4]]
    assert read("lon,lat\n2,48", columns="lon,lat").cities.points.tolist() == [[48, 2]]


def test_what_was_understood_and_left_out_is_reported():
    reading = read("Title\nno,city,lat2,lon2,lat,lon\n1,A,1,2,3,4\n# 2,B,1,2,3,4")
    assert (reading.format, reading.columns, reading.name_column) == ("table", (5, 6), 2)
    assert all(word in notes(reading) for word in ("Line 1", "Line 4", "lat2"))


def test_a_numbering_read_as_a_coordinate_gets_a_note():
    assert "runs 1, 2, 3" in notes(read("1 2,5\n2 3,7\n3 9,1"))


def test_three_dimensions():
    assert read("z,x,y\n3,1,2").cities.points.tolist() == [[1, 2, 3]]
    assert read("1.5 2.5 3.5\n4.5 5.5 6.5").cities.points.shape == (2, 3)


def test_wrong_choices_are_named():
    assert "1 (x), 2 (y)" in refusal("x,y\n1,2", columns="x,height")
    assert "two different" in refusal("x,y\n1,2", columns="x,1")


def test_a_preview_shows_what_reading_refuses():
    assert preview_table(b"Title\na;b;c\n10;20;30\n", ReadOptions()) == [["a", "b", "c"], ["10", "20", "30"]]
    assert preview_table(b"9\n1 2\n") == [["9"], ["1", "2"]]
    assert preview_table(TSPLIB.encode()) == []


def test_lines_left_out_beyond_the_first_five_are_counted():
    assert notes(read("1,2\n3,4\n" + "# 5,6\n" * 8)).endswith("not read as cities: 3.")


def test_a_mostly_empty_column_of_heights_is_reported_and_names_nothing():
    reading = read("x,y,z\n1,2,3\n4,5,\n6,7,\n8,9,")
    assert (reading.cities.points.shape, reading.cities.names) == ((4, 2), ())
    assert "not from 3 (z)" in notes(reading)
