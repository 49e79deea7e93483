from jarvis_fsm.system.model_download import put_in_cache


def test_a_new_try_clears_what_killed_ones_left_unfinished_and_keeps_whole_files(tmp_path):
    model, seen = tmp_path / "small.bin", []
    for name in ("vocab.json", ".cache/huggingface/download/abc.1f2e3d4c.incomplete", "tmpx1y2/small.bin"):
        (left := tmp_path / "small.download" / name).parent.mkdir(parents=True, exist_ok=True)
        left.write_text("left")

    def convert(staging, target):
        seen.extend(path.name for path in staging.rglob("*") if path.is_file())
        target.write_text("model")

    put_in_cache(model, convert)
    assert (seen, model.read_text()) == (["vocab.json"], "model")
