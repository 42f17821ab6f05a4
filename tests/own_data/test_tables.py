import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import mlcourse as ml
from mlcourse.own_data.files import MAX_BYTES

CLEAN = "name,mass,count\nAnn,1.5,3\nBob,-20.25,1200\nCy,,7\nDi,4000.5,9\n"
EXPECTED = pd.DataFrame(
    {"name": ["Ann", "Bob", "Cy", "Di"], "mass": [1.5, -20.25, np.nan, 4000.5], "count": [3, 1200, 7, 9]}
)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
SAME = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",,", ",?,").replace(",", "   "),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("4000", "4.000").replace("1200", "1.200"),
    "thousands spaces": GERMAN.replace("4000", "4\xa0000"),
    "thousands commas": CLEAN.replace("1200", '"1,200"'),
    "sep line": "sep=;\n" + GERMAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "title": "Birds, weighed\n\n" + CLEAN,
    "padded title": "Birds,,\n,,\n" + CLEAN,
    "blank rows": CLEAN.replace("Bob", "\n,,\nBob") + "\n \n",
    "empty columns": CLEAN.replace("\n", ",,\n"),
    "padding": CLEAN.replace(",", " , "),
    "NA": CLEAN.replace(",,", ",NA,"),
    "true minus": CLEAN.replace("-", "−"),
    "comment": "# " + CLEAN,
}


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "mine.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return ml.read_table(tmp_path / "mine.csv", **options)

    return read


@pytest.mark.parametrize("name", SAME)
def test_it_reads_as_the_clean_file(read, name):
    assert_frame_equal(read(SAME[name]), EXPECTED)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2,3\n4,5,6\n", {"column 1": [1, 4], "column 2": [2, 5], "column 3": [3, 6]}),
        ("1,5;2\n3,5;4\n", {"column 1": [1.5, 3.5], "column 2": [2, 4]}),
        ("p,x\ne,x\np,b\n", {"column 1": ["p", "e", "p"], "column 2": ["x", "x", "b"]}),
        ("town\nNew York\nOslo\nRome\n", {"town": ["New York", "Oslo", "Rome"]}),
        ("town      size\nNew York  8\nOslo      1\n", {"town": ["New York", "Oslo"], "size": [8, 1]}),
        ('a,b\n"x,\ny",1\nz,2\n', {"a": ["x,\ny", "z"], "b": [1, 2]}),
        ("land,2019,2020\nA,5,6\nB,7,9\n", {"land": ["A", "B"], "2019": [5, 7], "2020": [6, 9]}),
        (",x,x\n0,1,2\n1,3,4\n", {"column 1": [0, 1], "x": [1, 3], "x (2)": [2, 4]}),
        ("zip,n\n00501,1\n10001,2\n", {"zip": ["00501", "10001"], "n": [1, 2]}),
        ("land,aid\nNA,None\nEU,Some\n", {"land": ["NA", "EU"], "aid": ["None", "Some"]}),
        ("cost,rate\n$5,50%\n$7.5,25%\n", {"cost": [5, 7.5], "rate": [0.5, 0.25]}),
        ("day,ok\n31/01/2024,TRUE\n", {"day": [pd.Timestamp("2024-01-31")], "ok": [True]}),
    ],
)
def test_shapes_and_kinds_of_table(read, text, expected):
    assert read(text).to_dict("list") == expected


@pytest.mark.parametrize(("encoding", "words"), [("gbk", "密度 青绿 乌黑"), ("cp1252", "durée café thé")])
def test_older_encodings(read, encoding, words):
    name, first, second = words.split()
    assert list(read(f"{name},n\n{first},1\n{second},2\n".encode(encoding))[name]) == [first, second]


@pytest.mark.parametrize(
    ("text", "said", "fix", "shape"),
    [
        ('x,y\n"1,234",1\n"5,678",2\n', "line 2.*decimal=", {"decimal": "."}, (2, 2)),
        ("x\n1,5\n2,25\n", "line 1.*sep=", {"sep": ";"}, (2, 1)),
        ("Title\n\n" + CLEAN.replace("4000.5", "lots"), "line 7.*'lots'", {"missing": "lots"}, (4, 3)),
        (CLEAN.replace("4000.5", "lots"), "line 5.*text=", {"text": ["mass"]}, (4, 3)),
        (CLEAN.replace("Cy,,7", "Cy,7"), "line 4.*2 cells", {"skip": [4]}, (3, 3)),
        (CLEAN.replace("Cy,,7", "Cy,1,7,8"), "line 4.*4 cells", {"skip": 4}, (3, 3)),
        (CLEAN + "\n" + CLEAN, "line 7.*second table", {"skip": [7]}, (8, 3)),
        (CLEAN + "\nSource: me,,\n", "line 7.*footnote", {"skip": range(7, 8)}, (4, 3)),
        ("a,b\n1,2\n3,4\n\n" + CLEAN, "line 5.*second table", {"header": 5}, (4, 3)),
        (CLEAN + "Total,1,2\n", "line 6.*'Total'", {"skip": [6]}, (4, 3)),
        (CLEAN + ",3981.75,1219\n", "line 6.*sums", {"skip": [6]}, (4, 3)),
        (CLEAN.replace("Ann", ",kg,-\nAnn"), "line 2.*units", {"skip": [2]}, (4, 3)),
        ("0,1,2\n0.5,0.1,7.5\n0.2,0.3,1.5\n", "line 1.*header=", {"header": True}, (2, 3)),
    ],
)
def test_a_doubt_names_its_line_and_its_keyword_settles_it(read, text, said, fix, shape):
    with pytest.raises(ValueError, match=f"mine.csv, {said}"):
        read(text)
    assert read(text, **fix).shape == shape


def test_a_date_is_not_guessed(read):
    text = "day,n\n01/02/2024,1\n03/02/2024,2\n"
    with pytest.warns(UserWarning, match="line 2.*dayfirst"):
        assert read(text)["day"][0] == "01/02/2024"
    assert list(read(text, dayfirst=True)["day"].dt.month) == [2, 2]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "empty"),
        ("a,b\n", "no rows"),
        (bytes(range(256)) * 4, "not"),
        (b"PK\x03\x04broken", "no workbook"),
        ('a,b\n1,x\n2,"y\n3,z\n', "line 3.*quotation"),
        ('a,b\n1,"x\n2,"y\n3,z\n', "line 2.*quotation"),
    ],
)
def test_what_is_no_table(read, content, said):
    with pytest.raises(ValueError, match=said):
        read(content)


def test_a_wrong_path_and_a_huge_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="Paths start from"):
        ml.read_table(tmp_path / "absent.csv")
    with pytest.raises(ValueError, match="folder"):
        ml.read_table(tmp_path)
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 100 MB"):
        ml.read_table(tmp_path / "huge.csv")


def workbook(**sheets):
    """The least that makes an .xlsx file, with each sheet's rows from row 3."""

    def cell(value):
        return (
            f'<c t="inlineStr"><is><t>{value}</t></is></c>'
            if isinstance(value, str)
            else f"<c><v>{value}</v></c>"
        )

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as book:
        listing = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
        links = "".join(
            f'<Relationship Id="{name}" Type="x/worksheet" Target="worksheets/{name}.xml"/>'
            for name in sheets
        )
        book.writestr(
            "_rels/.rels",
            '<Relationships><Relationship Id="a" Type="x/relationships/officeDocument" '
            'Target="xl/workbook.xml"/></Relationships>',
        )
        book.writestr("xl/workbook.xml", f"<workbook><sheets>{listing}</sheets></workbook>")
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for name, rows in sheets.items():
            data = "".join(f'<row r="{r}">{"".join(map(cell, row))}</row>' for r, row in enumerate(rows, 3))
            book.writestr(
                f"xl/worksheets/{name}.xml", f"<worksheet><sheetData>{data}</sheetData></worksheet>"
            )
    return file.getvalue()


def test_workbooks(read):
    good, bad = [["x", "y"], [1.234, 2], [5, 3]], [["x"], [1.5], [2], [3], ["oops"]]
    assert read(workbook(empty=[], good=good)).to_dict("list") == {"x": [1.234, 5], "y": [2, 3]}
    with pytest.raises(ValueError, match=r"'bad', 'good'.*sheet="):
        read(workbook(good=good, bad=bad))
    with pytest.raises(ValueError, match=r"line 7.*'oops'"):
        read(workbook(good=good, bad=bad), sheet="bad")
