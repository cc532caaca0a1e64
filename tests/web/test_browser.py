"""The Rules, Play and Translation views in a real Chromium."""

import colorsys
import re
import shutil

from playwright.sync_api import expect

from support import EXAMPLES, command, write_files
from web.chromium import browser, settle, tab, visit  # noqa: F401
from web.test_brisk import CAMP
from web.test_translating import BEGUN, MANIFEST, RULES, texts_in


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()
        settle(page)


def write(page, text):
    page.locator(".asking input[name=answer]").fill(text)
    page.keyboard.press("Enter")
    settle(page)


def tick(page, *names):
    for name in names:
        page.get_by_role("checkbox", name=name).check()
    page.locator("[data-confirms]").click()
    settle(page)


def switch_on(page, *ids):
    page.locator("#settings-summary").click()
    for id in ids:
        page.locator(f"#{id}").check()
        settle(page)


def test_a_broken_file_shows_its_line_while_the_last_good_version_plays(visit, edit):
    page = visit("/play", "delve")
    edit("delve/moves.rules", "hurt(hero, 2)", "hrut(hero, 2)")
    mistake = page.locator(".mistake")
    expect(mistake.locator("mark")).to_have_text("hrut")
    expect(mistake).to_contain_text("moves.rules:14")
    expect(mistake).to_contain_text("Did you mean hurt?")
    expect(page.locator("#verdict")).to_have_text("1 error")
    press(page, "Make camp")
    expect(page.locator("#now h2")).to_have_text("Make camp")
    edit("delve/moves.rules", "hrut(hero, 2)", "hurt(hero, 2)")
    expect(page.locator("#verdict")).to_have_text("No mistakes")
    expect(mistake).to_have_count(0)
    expect(page.locator("#undo")).to_be_enabled()


def test_a_chart_changes_with_a_save_and_keeps_its_base_beside_it(visit, edit):
    page = visit("/rules?move=brave", "delve-house-rules")
    rows = page.locator("#figures tbody tr")
    expect(rows.first.locator("td small")).to_have_text(["1/6", "5/12", "5/12"])
    rule = (
        "replace check brave(hero: Hero, bonus: int = hero.grit)\n  original(hero, bonus + 1)\nend"
    )
    edit("delve-house-rules/house.rules", "extend move", f"{rule}\n\nextend move")
    expect(rows.first.locator("td small")).to_have_text(["5/18", "4/9", "5/18"])
    expect(page.locator("#figures .base").first.locator("td small")).to_have_text(
        ["1/6", "5/12", "5/12"]
    )
    expect(page.locator(".bar").first.locator("text")).to_have_text(["28%", "44%", "28%"])
    page.locator("#to").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".bars .row > b")).to_have_text(["0", "1"])


def test_one_can_play_while_odds_are_being_worked_out(visit, tmp_path):
    rules = """
        move wave "Wave"
          say "Hello."
        end
        check slog(n: int)
          let total = n
          while total < 100000
            total += d100
          end
          if total > 100050
            outcome over
          else
            outcome near
          end
        end
        """
    write_files(tmp_path, {"slow.rules": rules})
    page = visit("/rules?move=slog&from=0&to=23", "slow.rules")
    expect(page.locator("#odds-method")).to_contain_text("Working out")
    page.get_by_role("link", name="Play", exact=True).click()
    press(page, "Wave")
    expect(page.locator("#now")).to_contain_text("Hello.")
    page.go_back()
    expect(page.locator("#odds-method")).to_contain_text("Working out")


def test_city_of_mist_with_a_form_real_dice_a_change_and_undo(visit):
    page = visit("/play", "city-of-mist")
    switch_on(page, "real-dice")
    press(page, "Investigate")
    page.get_by_role("radio", name="Gleb Omutov").check()
    page.get_by_role("checkbox", name="adjustable wrench").check()
    page.get_by_role("radio", name="Vera Sazhina").check()
    page.locator("#arg-method").fill("legwork")
    page.locator("#arg-source").fill("the docks")
    for tag in ("reads the ashes", "official ID"):
        page.get_by_role("checkbox", name=tag).check()
    settle(page)
    assert page.url.endswith("/play?move=investigate")
    page.reload()
    expect(page.get_by_role("checkbox", name="official ID")).to_be_checked()
    press(page, "Make the move")
    while not page.locator("#answer").count():
        page.keyboard.press("Enter")
        settle(page)
    expect(page.locator("#prompt")).to_have_text("Vera Sazhina Roll 2d6")
    write(page, "7 1")
    expect(page.locator("#faults")).to_contain_text("This die cannot show 7")
    write(page, "5 4")
    expect(page.locator("#now .die")).to_have_text(["5", "4"])
    expect(page.locator("#now")).to_contain_text("2d6 [5, 4] + Power 2 = 11")
    page.get_by_role("link", name="reads the ashes, official ID").click()
    page.get_by_role("checkbox", name="stern voice").check()
    press(page, "Change it")
    expect(page.locator("#now")).to_contain_text("2d6 [5, 4] + Power 3 = 12")
    while page.locator(".asking").count():
        write(page, "a button")
    expect(page.locator("#tabletop")).to_contain_text("legwork")
    press(page, "Undo")
    expect(page.locator("#tabletop")).not_to_contain_text("legwork")
    press(page, "Redo")
    expect(page.locator("#tabletop")).to_contain_text("legwork")


def test_a_form_and_a_change_by_keyboard_alone_outlive_a_restart(visit, serve, tmp_path):
    def keys(*names):
        for name in names:
            page.keyboard.press(name)
            settle(page)

    write_files(tmp_path, CAMP)
    page = visit("/play", "camp")
    keys("/", "Enter")
    expect(page.locator("#filling")).to_have_count(0)
    page.keyboard.type("raid")
    keys("Enter", "Escape")
    expect(page.locator("#filling")).to_have_count(0)
    page.locator("#run-raid").press("Enter")
    expect(page.locator("#arg-hero-ada")).to_be_focused()
    keys("ArrowDown", "Tab", "Space", "Tab", "Tab", "2")
    page.server.kill()
    expect(page.locator("#top .offline")).to_be_visible()
    serve("camp", "--port", page.server.port)
    expect(page.locator("#top .offline")).to_be_hidden()
    keys("Enter")
    expect(page.locator("#now .choice").first).to_have_text("Who? → Bo")
    expect(page.locator("#now")).to_contain_text("With what? → Rope")
    expect(page.locator("#now")).to_contain_text("+ Bonus 2")
    keys("Tab", "Tab", "Tab", "Tab", "Enter", "Tab", "Enter")
    expect(page.locator("#editing .suggested")).to_be_focused()
    keys("Shift+Tab", "Enter")
    expect(page.locator("#now")).to_contain_text("Is it dark? → yes")
    page.locator("#run-raid").press("Enter")
    expect(page.locator("#arg-hero-ada")).to_be_focused()
    keys("Space", "Enter")
    expect(page.locator("#aside-summary")).to_contain_text("1 answer assumed")
    expect(page.locator("#aside li").first).to_be_hidden()  # it was opened for the move before


def test_precious_junk_by_keyboard_alone(visit):
    page = visit("/play?lang=ja", "precious-junk", "--seed", "1")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    page.keyboard.press("/")
    page.keyboard.type("make_check")
    page.keyboard.press("Enter")
    expect(page.locator("#field-who :focus")).to_have_count(1)
    page.keyboard.press("Enter")
    settle(page)
    while page.locator(".asking").count():
        if page.locator(".asking input[type=number]").count():
            page.keyboard.type("1")
        page.keyboard.press("Enter")
        settle(page)
    expect(page.locator("#now h2")).to_have_text("行為判定")
    expect(page.locator("#now .outcome")).to_have_count(1)
    expect(page.locator("#now")).to_be_focused()
    expect(page.locator("[data-path='akane.hand'] .backs i")).to_have_count(3)


def test_the_sewer_map_grows_with_a_laid_tile(visit):
    page = visit("/play?lang=en", "ruined-city", "--seed", "2")
    expect(page.locator("#run-go_down")).to_have_count(0)
    switch_on(page, "switch-sewers")
    press(page, "Go down into the sewers")
    tick(page, "Vesna", "Milos")
    tiles = page.locator("svg.laid")
    for move in ("go_down", "walk_sewers", "walk_sewers"):
        if move != "go_down":
            expect(tiles).to_have_count(1)
            page.locator(f"#run-{move}").click()
            settle(page)
        ahead = page.locator(".ahead").all_text_contents()
        while page.locator(".asking").count():
            assert page.locator(".drawn").count() == 0
            page.locator("[data-confirms], .options button").first.click()
            settle(page)
    expect(tiles).to_have_count(2)
    latest = page.locator("#maps figcaption").inner_text().split(" → ")[1]
    assert len(ahead) == 1 and latest in ahead[0]


def test_a_way_is_chosen_on_the_picture(visit, tmp_path):
    def click(shape):
        middle = """(it) => {
            const { x, y, width, height } = it.getBoundingClientRect();
            const half = it.getPointAtLength?.(it.getTotalLength() / 2);
            const at = half?.matrixTransform(it.getScreenCTM());
            return at ? [at.x, at.y] : [x + width / 2, y + height / 2];
        }"""
        page.mouse.click(*page.locator(f"#maps [{shape}]").evaluate(middle))
        settle(page)

    rules = """
        deck halls "Halls"
          side west "West"
          side east "East"
          side north "North"
        end
        tile fork "Fork" in halls
          side west short
          side east short
          side north long
          start stair
          spot well
          path west - stair - well - east
          path well - north
        end
        state trail "Trail": list of spot of halls = []
        move enter "Enter"
          trail += spot in spots(draw(halls)) where spot.is_start
        end
        move walk "Walk"
          trail += pick one of ways(trail) "Which way?"
        end
        """
    write_files(tmp_path, {"a.rules": rules})
    page = visit("/play", "a.rules")
    press(page, "Enter", "Walk")
    click("data-name=well")
    expect(page.locator("button.meant")).to_have_count(2)
    click("data-name=east")
    expect(page.locator("#maps .here")).to_have_attribute("data-name", "east")
    press(page, "Undo", "Walk")
    click("data-ends='stair west'")
    expect(page.locator("#maps .here")).to_have_attribute("data-name", "west")


def test_a_far_sheet_is_shown_and_corrected_and_its_game_goes_out_and_in(visit, tmp_path):
    rules = """
        entity Hero
          name "Name": text
          hp "Life": 0..9 = 5
        end
        entity Cart
          load "Load": int = 1
        end
        move fall "Fall" (hero: Hero)
          hero.hp -= 1
        end
        move pack "Pack"
          for cart in Cart
            cart.load += 1
          end
        end
        """
    names = [*(f"Hero {n}" for n in range(14)), "W" * 90]
    heroes = "".join(f"  h{n}: {{name: {name}}}\n" for n, name in enumerate(names))
    start = f"Hero:\n{heroes}Cart: {{cart: {{}}}}\n"
    write_files(tmp_path, {"far/a.rules": rules, "far/start.yaml": start})
    page = visit("/play", "far")
    press(page, "Pack")
    expect(page.locator("[data-path='cart.load']")).to_be_in_viewport()
    page.set_viewport_size({"width": 360, "height": 700})
    press(page, "Fall")
    assert page.locator("html").evaluate("html => html.scrollWidth") == 360
    press(page, "W" * 90)
    page.locator("[data-path='h14.hp'] a").click()
    expect(page.locator("#corrected-1")).to_be_focused()
    assert page.locator("html").evaluate("html => html.scrollWidth") == 360
    page.locator("#corrected-1").fill("8")
    page.keyboard.press("Enter")
    expect(page.locator("#now")).to_contain_text("Life 4 → 8")
    page.locator("#games-summary").click()
    with page.expect_download() as fetched:
        page.locator("#download-game").click()
    press(page, "Undo")
    page.locator("#save-file").set_input_files(fetched.value.path())
    press(page, "Open it")
    expect(page.locator("[data-path='h14.hp']")).to_contain_text("8/9")


def test_switching_language_changes_the_pack_and_the_page_and_keeps_the_form(visit):
    page = visit("/play?lang=en", "city-of-mist")
    press(page, "Investigate")
    expect(page.locator("#field-hero")).to_contain_text("Who is acting?")
    page.get_by_role("radio", name="Vera Sazhina").check()
    page.locator("#lang").select_option("ru")
    expect(page.locator("#undo")).to_have_text("Отменить")
    expect(page.get_by_role("radio", name="Вера Сажина")).to_be_checked()
    page.locator("#lang").select_option("ja")
    page.get_by_role("link", name="翻訳").click()
    expect(page.locator("#translate-into")).to_have_value("ja")
    expect(page.locator("#only-missing b")).to_have_text("0")


QUESTIONS = """
    move pack_up "Pack up"
      let name = ask text "Your name?"
      choose 0..2
      option rope "Rope"
      option lamp "Lamp"
      end
      if ask "Ready, {name}?"
        if ask "Sure?"
          say "Off you go."
        end
      end
    end
    """


def test_nothing_typed_or_ticked_is_lost_and_a_double_click_answers_once(visit, edit, tmp_path):
    write_files(tmp_path, {"trip.rules": QUESTIONS})
    page = visit("/play", "trip.rules")
    press(page, "Pack up")
    page.keyboard.type("Aa")
    page.keyboard.press("ArrowLeft")
    page.server.ask("/play", {"do": "dismiss"})
    edit("trip.rules", "Your name?", "Who goes?")
    expect(page.locator("#prompt")).to_have_text("Who goes?")
    page.keyboard.type("d")
    expect(page.locator("#answer")).to_have_value("Ada")
    press(page, "Answer")
    page.get_by_role("checkbox", name="Lamp").check()
    page.locator("#find").fill("pack")
    page.locator("#lang").select_option("ru")
    expect(page.locator("#undo")).to_have_text("Отменить")
    expect(page.locator("#find")).to_have_value("pack")
    expect(page.get_by_role("checkbox", name="Lamp")).to_be_checked()
    page.reload()
    expect(page.get_by_role("checkbox", name="Lamp")).to_be_checked()
    tick(page)
    for clicks in (1, 2):  # with the next question shown between the two
        page.locator("#answer-1").hover()
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        settle(page)
    expect(page.locator("#prompt")).to_have_text("Sure?")


def test_an_open_page_outlives_a_killed_server_with_its_game_and_draft(visit, serve, tmp_path):
    write_files(tmp_path, {"trip.rules": QUESTIONS})
    page = visit("/play", "trip.rules")
    assert page.url == f"{page.server.address}/play"
    press(page, "Pack up")
    page.keyboard.type("Ad")
    page.server.kill()
    expect(page.locator("#top .offline")).to_be_visible()
    server = serve("trip.rules", "--port", page.server.port)
    expect(page.locator("#top .offline")).to_be_hidden()
    expect(page.locator("#answer")).to_have_value("Ad")
    page.keyboard.type("a")
    page.keyboard.press("Enter")
    settle(page)
    tick(page)
    expect(page.locator("#prompt")).to_have_text("Ready, Ada?")

    server.kill()  # another command asks for another game, and only offers this one
    serve("trip.rules", "--port", server.port, "--seed", "5")
    page.locator("#go-on").click()
    expect(page.locator("#prompt")).to_have_text("Ready, Ada?")


def test_a_page_that_cannot_get_back_in_says_how(visit, serve, monkeypatch, tmp_path):
    write_files(tmp_path, {"trip.rules": QUESTIONS})
    page = visit("/play", "trip.rules")
    press(page, "Pack up")
    page.keyboard.type("Ad")
    page.server.stop()
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "other-cache"))
    server = serve("trip.rules", "--port", page.server.port)
    expect(page.locator("#top .locked")).to_be_visible()
    page.goto(server.printed)
    page.locator("#to-play").click()
    expect(page.locator("#answer")).to_have_value("Ad")


def test_a_double_click_undoes_one_move_and_a_switch_asks_before_it_cancels(visit, tmp_path):
    more = """
    move wave "Wave"
      say "Hello."
    end
    module brief "Brief"
      replace move pack_up "Pack up"
        refuse "No time."
      end
    end
    """
    write_files(tmp_path, {"trip.rules": QUESTIONS + more})
    page = visit("/play", "trip.rules")
    press(page, "Wave", "Wave", "Wave", "Wave")
    for button, left in (("#undo", 3), ("#undo", 2), ("#redo", 3)):
        for clicks in (1, 2):
            page.locator(button).hover()
            page.mouse.down(click_count=clicks)
            page.mouse.up(click_count=clicks)
            settle(page)
        expect(page.locator(".entry")).to_have_count(left)
    expect(page.locator("#mended")).to_have_text("Redone: Wave")

    press(page, "Pack up")
    page.locator("#settings-summary").click()
    page.once("dialog", lambda asked: asked.dismiss())
    page.locator("#switch-brief").click()
    settle(page)
    expect(page.locator("#switch-brief")).not_to_be_checked()
    expect(page.locator("#prompt")).to_have_text("Your name?")
    page.once("dialog", lambda asked: asked.accept())
    page.locator("#switch-brief").click()
    expect(page.locator("#notices")).to_contain_text("is cancelled")


def test_find_takes_any_accent_or_kana_matches_cards_and_says_when_nothing_does(visit, tmp_path):
    rules = (
        'deck herd "Herd"\nend\ncard goat "Żółć ヤギ" in herd\nend\nmove go\n  draw(herd)\nend\n'
    )
    write_files(tmp_path, {"a.rules": rules})
    page = visit("/rules", "a.rules")
    for typed in ("zolc", "やぎ"):
        page.locator("#find").fill(typed)
        expect(page.locator("#contents a:visible")).to_have_text(["Herd"])
    page.locator("#find").fill("sheep")
    expect(page.get_by_text("Nothing matches.")).to_be_visible()


def test_no_outcome_is_green_or_red(visit, tmp_path):
    cases = "".join(f"  case {n}: outcome o{n}\n" for n in range(1, 9))
    write_files(tmp_path, {"a.rules": f"check toss\n  match d8\n{cases}  end\nend\n"})
    page = visit("/rules", "a.rules")
    expect(page.locator(".legend i")).to_have_count(8)
    paints = page.locator(".legend i").evaluate_all(
        "all => all.map((one) => getComputedStyle(one).backgroundColor)"
    )
    assert len(set(paints)) == 8
    for paint in paints:
        hue = colorsys.rgb_to_hsv(*map(int, re.findall(r"\d+", paint)))[0] * 360
        assert 30 < hue < 60 or 190 < hue < 290, paint


def test_the_focus_is_never_lost(visit, edit):
    page = visit("/play", "delve")
    press(page, "Make camp")
    page.locator("#copy-all").press("Enter")
    page.locator("#close-scenario").press("Enter")
    expect(page.locator("#now")).to_be_focused()
    page.locator("#to-rules").press("Enter")
    page.locator("#go-move-make_camp").press("Enter")
    expect(page.locator("#item h3")).to_have_text("Make camp")
    edit("delve/moves.rules", "make_camp", "rest")
    expect(page.locator("#item")).to_contain_text("The pack has no make_camp now")
    expect(page.locator("#item")).to_be_focused()


def test_what_is_copied_as_a_scenario_passes(visit, tmp_path):
    page = visit("/play", "delve", "--module", "damp")
    press(page, "Make camp", "Make camp")
    page.locator("#copy-all").click()
    expect(page.locator("#copied")).to_be_visible()
    shutil.rmtree(tmp_path / "delve" / "tests")
    copied = page.evaluate("navigator.clipboard.readText()")
    write_files(tmp_path, {"delve/tests/copied.yaml": copied})
    result = command("test", tmp_path / "delve", "--json").json
    assert (result["passed"], result["failed"], copied.count("make_camp")) == (1, 0, 2)


def test_text_from_packs_and_players_stays_text(visit, edit, tmp_path):
    evil = "<img src=x onerror=document.title=1>'</textarea><script>x</script>"
    rules = f"""
        state note "{evil}": text = "{evil}"
        move shout "{evil}" (words "{evil}": text)
          when "{evil}"
          note = words
          say "{{words}}"
          outcome loud "{evil}"
        end
        """
    write_files(tmp_path, {"evil.rules": rules})
    page = visit("/rules", "evil.rules")

    def stays_text(selector):
        expect(page.locator(selector).first).to_contain_text(evil)
        assert page.locator("main img, main script, #mistakes img, #mistakes script").count() == 0

    stays_text(".legend")
    press(page, "Play it")
    stays_text("#prompt")
    write(page, evil + '"')
    stays_text("#now .say")
    page.locator("#copy-all").click()
    expect(page.locator("#scenario-text")).to_have_value(re.compile("</textarea>"))
    page.locator("#to-translation").click()
    stays_text(".source-text")
    edit("evil.rules", "  when ", "  whne ")
    stays_text(".mistake pre")


def test_a_pack_is_translated_by_keyboard_and_no_typing_is_lost(visit, tmp_path, edit):
    write_files(tmp_path / "walk", {"pack.yaml": MANIFEST, "a.rules": RULES, "locale/ru.po": BEGUN})
    page, file = visit("/translation?to=ru", "walk"), tmp_path / "walk/locale/ru.po"
    keys, focused = page.keyboard, page.locator(".pair:focus-within")

    def box(source):
        return page.get_by_role("textbox", name=source, exact=True)

    box("Walk").fill("Поход")
    keys.press("Enter")
    expect(focused).to_contain_text("This was written for: You walk far.")
    keys.press("Enter")
    keys.press("Control+Enter")  # on "Rain"
    keys.type(" {m")
    box("{n} left").evaluate(  # the save after leaving a box can come later than the next key
        """box => {
            box.dispatchEvent(new FocusEvent("focusout", { bubbles: true }));
            document.execCommand("insertText", false, "}");
        }"""
    )
    expect(focused).to_contain_text("The source has no {m}")
    assert texts_in(file)["Rain"] == ("Дождь", False) and texts_in(file)["You walk very far."][1]
    typed = box("{n} left").input_value()
    page.reload()
    expect(box("{n} left")).to_have_value(typed)

    page.locator("#only-missing").click()
    box("Quiet").focus()
    method = page.context.new_cdp_session(page)
    method.send("Input.imeSetComposition", {"text": "しず", "selectionStart": 2, "selectionEnd": 2})
    method.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    expect(box("Quiet")).to_be_focused()
    method.send("Input.insertText", {"text": "静"})
    expect(page.locator("#only-missing b")).to_have_text("0")
    edit("walk/locale/ru.po", '"Quiet"\nmsgstr ""', '"Quiet"\nmsgstr "Тихо"')
    page.locator("#to-rules").hover()
    page.mouse.down()  # which saves, so that the refusal is there before the click ends
    expect(page.get_by_role("button", name="Keep mine")).to_be_visible()
    page.mouse.up()
    expect(focused).to_contain_text("Тихо")
    page.get_by_role("button", name="Keep mine").click()
    expect(page.locator("[data-unsaved]")).to_have_count(0)
    assert (texts_in(file)["Quiet"][0], texts_in(file)["{n} left"][0]) == ("静", typed)


def test_nothing_is_wider_than_a_phone_in_any_language(visit):
    page = visit("/", "ruined-city", "--module", "sewers", "--lang", "ja")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    page.set_viewport_size({"width": 360, "height": 700})
    page.server.ask("/play", {"run": "go_down"})
    for lang in ("en", "ru", "ja"):
        for path in ("rules?move=sewer_exit&", "rules?deck=sewer_rooms&", "play?", "translation?"):
            page.goto(f"{page.server.address}/{path}lang={lang}")
            expect(page.locator("[data-pending]")).to_have_count(0)
            shown = page.locator("html").evaluate("html => [html.lang, html.scrollWidth]")
            assert shown == [lang, 360], path


def test_a_game_is_set_up_passed_round_and_played_against_a_bot(visit):
    page = visit("/play", EXAMPLES / "bazaar", "--players", "3", "--bot", "spender")
    hand = page.locator("#zones [data-path$='.hand']")
    expect(page.locator(".seats li")).to_have_count(3)
    expect(hand).to_contain_text("Penny ×3")
    page.locator("#restart").click()
    page.get_by_label("Seat 3").select_option("human")
    press(page, "Begin a new game")
    expect(hand).to_have_count(0)
    page.locator("#take").click()
    settle(page)
    press(page, "Buy nothing")
    expect(page.locator("#take")).to_have_attribute("value", "trader_3")
    expect(hand).to_have_count(0)
    page.locator("#take").click()
    expect(hand).to_have_attribute("data-path", "trader_3.hand")
