import os
import pickle
import socket
from pathlib import Path

import pytest

import mcm
from tests.helpers import failures, write_song


class Payload:
    def __reduce__(self):
        return os.mkdir, ("ran",)


@pytest.mark.parametrize(
    "executable", ["planted", "planted.run", "planted:run", "os.system", "mkdir ran", "./planted.py"]
)
def test_a_row_cannot_name_code_into_running(db, monkeypatch, executable):
    Path("planted.py").write_text("import os\nos.mkdir('ran')")
    monkeypatch.syspath_prepend(".")
    db.sql("INSERT INTO fields (name, executable) VALUES ('theirs', :executable)", executable=executable)
    with pytest.raises(mcm.Error, match="unknown step|must be step names"):
        db.compute("theirs")
    assert db.fields["theirs"].status.state == "invalid"
    assert not Path("ran").exists()


def test_a_stored_pickle_is_not_loaded(db):
    db.compute("gaussian")
    db.sql("UPDATE mcm_values SET as_blob = :blob", blob=pickle.dumps(Payload()))
    with pytest.raises(mcm.Invalid, match="not a value written by mcm"):
        db.fields["gaussian"].value(1)
    with pytest.raises(mcm.Error, match="not a value written by mcm"):
        db.fields["gaussian"].copy("other", distance="kl").compute()
    assert not Path("ran").exists()


@pytest.mark.skipif(os.name == "nt", reason="makes a named pipe")
def test_a_path_is_opened_only_as_a_local_regular_file(db, music):
    os.mkfifo("pipe.mp3")
    other = write_song(Path("other.mp3").absolute())
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/a.mp3"
        Path("list.m3u8").write_text(
            f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{address}\n#EXT-X-ENDLIST\n"
        )
        Path("list.ffconcat").write_text("ffconcat version 1.0\nfile other.mp3\n")
        paths = [address, f"concat:{other}", "pipe.mp3", str(music), "list.m3u8", "list.ffconcat"]
        for id, path in enumerate(paths, 1):
            db.sql("UPDATE songs SET path = :path WHERE id = :id", path=path, id=id)
        assert db.fields["gaussian"].compute().computed == 3
        assert len(failures(db, "gaussian")) == 6
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_name_written_by_sql_never_reaches_a_statement(db):
    db.compute("gaussian")
    name = 'x" AS SELECT 1; DROP TABLE songs; --'
    db.sql("UPDATE fields SET name = :name WHERE name = 'gaussian'", name=name)
    with pytest.raises(mcm.Error, match="not a valid name"):
        db.compute()
    assert len(db.songs()) == 9
