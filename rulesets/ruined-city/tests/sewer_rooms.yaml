# Каждая запись каждой карты помещения. Внизу Весна (эмпатия 7) и Милош (эмпатия 4).

modules: [sewers]
given: {vesna.whereabouts: in_sewers, milosh.whereabouts: in_sewers, trip_stage: choosing_way}

scenarios:
  - name: "Под аптекой, A: топор вскрывает шкаф с шумом"
    steps:
      - run: enter_room
        with: {letter: A}
        given: {findings.hatchet: 1}
        draws: [under_pharmacy]
        answers: [hatchet]
        expect:
          says: С полок унесли всё
          state: {findings.herbs: 1, findings.medicine: 2, findings.hatchet: 1, exploration_area: 1}

  - name: "Под аптекой, A: замок можно не трогать"
    steps:
      - run: enter_room
        with: {letter: A}
        given: {findings.hatchet: 1, findings.lockpick: 1}
        draws: [under_pharmacy]
        answers: [leave]
        expect:
          state:
            findings.herbs: 1
            findings.medicine: 0
            findings.lockpick: 1
            exploration_area: 0

  - name: "Под аптекой, B: лечение за еду"
    steps:
      - run: enter_room
        with: {letter: B}
        given: {findings.raw_food: 1, vesna.level.illness: 3}
        draws: [under_pharmacy]
        answers: [yes, vesna]
        expect:
          says: Провизор живёт здесь с осени и
          state: {findings.raw_food: 0, vesna.level.illness: 1}

  - name: "Под аптекой, B: без еды не лечат"
    steps:
      - run: enter_room
        with: {letter: B}
        given: {vesna.level.illness: 3}
        draws: [under_pharmacy]
        expect:
          state: {vesna.level.illness: 3}

  - name: "Под аптекой, C: склянки среди осколков"
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [under_pharmacy]
        answers: [milosh]
        expect:
          says: В разбитом холодильнике уцелели склянки
          state: {milosh.level.wounds: 1, findings.chemicals: 2}

  - name: "Под аптекой, D: люк к ближней локации"
    steps:
      - run: enter_room
        with: {letter: D}
        draws: [under_pharmacy]
        answers: [yes]
        expect:
          says: Грузовой люк выходит на знакомую улицу
          state:
            vesna.level.fatigue: 1
            milosh.level.fatigue: 1
            trip_stage: climbing_out
            known_exit: near

  - name: "Под аптекой, D: люк можно не открывать"
    steps:
      - run: enter_room
        with: {letter: D}
        draws: [under_pharmacy]
        answers: [no]
        expect:
          state: {vesna.level.fatigue: 0, trip_stage: choosing_way}

  - name: "Под пекарней, A: мука"
    steps:
      - run: enter_room
        with: {letter: A}
        draws: [under_bakery]
        expect:
          says: Мука отсырела
          state: {findings.raw_food: 2}

  - name: "Под пекарней, B: хлеб за работу"
    steps:
      - run: enter_room
        with: {letter: B}
        given: {milosh.level.hunger: 2}
        draws: [under_bakery]
        answers: [yes, milosh]
        expect:
          says: Пекарь кормит тех
          state: {milosh.level.hunger: 1, milosh.level.fatigue: 2}

  - name: "Под пекарней, B: от работы можно отказаться"
    steps:
      - run: enter_room
        with: {letter: B}
        given: {milosh.level.hunger: 2}
        draws: [under_bakery]
        answers: [no]
        expect:
          state: {milosh.level.hunger: 2, milosh.level.fatigue: 0}

  - name: "Под пекарней, C: деталь и грохот"
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [under_bakery]
        expect:
          says: Тестомес разбирается легко
          state: {findings.parts: 1, exploration_area: 1}

  - name: "Под пекарней, D: запах хлеба"
    steps:
      - run: enter_room
        with: {letter: D}
        draws: [under_bakery]
        answers: [vesna]
        expect:
          says: Из вытяжки до сих пор пахнет
          state: {vesna.level.hunger: 1}

  - name: "Под школой, A: книги и парты"
    steps:
      - run: enter_room
        with: {letter: A}
        draws: [under_school]
        expect:
          says: Сюда снесли парты и библиотеку
          state: {findings.books: 1, findings.wood: 2}

  - name: "Под школой, B: подаренная книга радует всех"
    steps:
      - run: enter_room
        with: {letter: B}
        given: {findings.books: 1, vesna.level.misery: 2, milosh.level.misery: 1}
        draws: [under_school]
        answers: [yes]
        expect:
          says: Учительница ведёт урок для четверых детей
          state: {findings.books: 0, vesna.level.misery: 1, milosh.level.misery: 0}

  - name: "Под школой, C: отмычка с шумом"
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [under_school]
        answers: [yes]
        expect:
          says: В мастерской остались тиски и полотно
          state: {findings.lockpick: 1, exploration_area: 1}

  - name: "Под школой, C: можно не шуметь"
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [under_school]
        answers: [no]
        expect:
          state: {findings.lockpick: 0, exploration_area: 0}

  - name: "Под школой, D: школьный двор"
    steps:
      - run: enter_room
        with: {letter: D}
        draws: [under_school]
        answers: [vesna]
        expect:
          says: Через решётку виден школьный двор
          state: {vesna.level.misery: 1}

  - name: "Пункт гражданской обороны, A: запас под замком"
    steps:
      - run: enter_room
        with: {letter: A}
        given: {findings.lockpick: 1}
        draws: [civil_defence]
        answers: [lockpick]
        expect:
          says: На двери с неприкосновенным запасом висит
          state: {findings.water: 1, findings.canned_food: 2, findings.lockpick: 0}

  - name: "Пункт гражданской обороны, A: без инструмента только вода"
    steps:
      - run: enter_room
        with: {letter: A}
        draws: [civil_defence]
        expect:
          state: {findings.water: 1, findings.canned_food: 0}

  - name: "Пункт гражданской обороны, B: разговор со старшим"
    steps:
      - run: enter_room
        with: {letter: B}
        draws: [civil_defence]
        answers: [31, done]
        expect:
          says: "сюжет 31"
          state: {trip_stage: choosing_way}

  - name: "Пункт гражданской обороны, C: на 4 маховик срывается"
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [civil_defence]
        dice: [4]
        answers: [yes, milosh]
        expect:
          says: С генератора есть что снять
          state: {findings.parts: 2, milosh.level.wounds: 2}

  - name: "Пункт гражданской обороны, C: на 5 держится"
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [civil_defence]
        dice: [5]
        answers: [yes]
        expect:
          state: {findings.parts: 2, milosh.level.wounds: 0}

  - name: "Пункт гражданской обороны, C: генератор можно не трогать"
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [civil_defence]
        answers: [no]
        expect:
          state: {findings.parts: 0}

  - name: "Пункт гражданской обороны, D: запасной выход"
    steps:
      - run: enter_room
        with: {letter: D}
        given: {findings.lockpick: 1}
        draws: [civil_defence]
        answers: [lockpick]
        expect:
          says: Запасной выход заперт
          state: {trip_stage: climbing_out, known_exit: null}

  - name: "Пункт гражданской обороны, D: без инструмента не выйти"
    steps:
      - run: enter_room
        with: {letter: D}
        draws: [civil_defence]
        expect:
          state: {trip_stage: choosing_way}

  - name: "Под больницей, A: бинты ценой болезни"
    steps:
      - run: enter_room
        with: {letter: A}
        draws: [under_hospital]
        answers: [yes, vesna]
        expect:
          says: Тюки из заразного отделения
          state: {vesna.level.illness: 1, findings.bandages: 2}

  - name: "Под больницей, A: тюки можно не трогать"
    steps:
      - run: enter_room
        with: {letter: A}
        draws: [under_hospital]
        answers: [no]
        expect:
          state: {findings.bandages: 0}

  - name: "Под больницей, B: операция за спирт"
    steps:
      - run: enter_room
        with: {letter: B}
        given: {findings.alcohol: 1, milosh.level.wounds: 3}
        draws: [under_hospital]
        answers: [yes, milosh]
        expect:
          says: Хирург принимает без очереди
          state: {findings.alcohol: 0, milosh.level.wounds: 1}

  - name: "Под больницей, C: вода и рёв"
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [under_hospital]
        expect:
          says: Дистиллятор остыл
          state: {findings.water: 2, exploration_area: 1}

  - name: "Под больницей, D: подъёмник к средней локации"
    steps:
      - run: enter_room
        with: {letter: D}
        draws: [under_hospital]
        answers: [yes]
        expect:
          says: Этим подъёмником спускали тех
          state:
            vesna.level.misery: 1
            milosh.level.misery: 1
            trip_stage: climbing_out
            known_exit: mid

  - name: "Под больницей, D: можно не подниматься"
    steps:
      - run: enter_room
        with: {letter: D}
        draws: [under_hospital]
        answers: [no]
        expect:
          state: {vesna.level.misery: 0, trip_stage: choosing_way}

  - name: "Чужой угол, A: кража мучает того, кто отзывчивее"
    steps:
      - run: enter_room
        with: {letter: A}
        draws: [someones_home]
        dice: [7, 5]
        answers: [yes]
        expect:
          says: Банки подписаны по дням недели
          state: {findings.canned_food: 2, vesna.level.misery: 1, milosh.level.misery: 0}

  - name: "Чужой угол, A: чужое можно не брать"
    steps:
      - run: enter_room
        with: {letter: A}
        draws: [someones_home]
        answers: [no]
        expect:
          state: {findings.canned_food: 0}

  - name: "Чужой угол, B: отдых на матрасе"
    steps:
      - run: enter_room
        with: {letter: B}
        given: {vesna.level.fatigue: 3}
        draws: [someones_home]
        answers: [vesna]
        expect:
          says: Старики ни о чём не просят
          state: {vesna.level.fatigue: 1}

  - name: "Чужой угол, C: благодарность за починку"
    steps:
      - run: enter_room
        with: {letter: C}
        given: {findings.parts: 1}
        draws: [someones_home]
        answers: [yes]
        expect:
          says: Самодельный насос сломан
          state: {findings.parts: 0, findings.water: 2, findings.vegetable: 2}

  - name: "Чужой угол, D: луковица"
    steps:
      - run: enter_room
        with: {letter: D}
        draws: [someones_home]
        expect:
          says: В столбе света кто-то растит лук
          state: {findings.vegetable: 1}

  - name: "Логово дезертиров, A: оружие в ящике"
    steps:
      - run: enter_room
        with: {letter: A}
        given: {findings.lockpick: 1}
        draws: [deserters_den]
        answers: [lockpick]
        expect:
          says: Патроны рассыпаны по полу
          state: {findings.ammo: 1, findings.firearm: 1}

  - name: "Логово дезертиров, A: без инструмента только патроны"
    steps:
      - run: enter_room
        with: {letter: A}
        draws: [deserters_den]
        expect:
          state: {findings.ammo: 1, findings.firearm: 0}

  - name: "Логово дезертиров, B: мир за сигареты"
    steps:
      - run: enter_room
        with: {letter: B}
        given: {findings.cigarettes: 1}
        draws: [deserters_den]
        answers: [yes]
        expect:
          says: Двое мальчишек в форме напуганы сильнее
          state: {findings.cigarettes: 0, findings.canned_food: 1}

  - name: "Логово дезертиров, B: иначе бой, и победа даёт нож"
    steps:
      - run: enter_room
        with: {letter: B}
        draws: [deserters_den]
        answers: [done, yes]
        expect:
          says: "Противников: 2"
          state: {findings.knife: 1}

  - name: "Логово дезертиров, B: без победы ножа нет"
    steps:
      - run: enter_room
        with: {letter: B}
        draws: [deserters_den]
        answers: [done, no]
        expect:
          state: {findings.knife: 0}

  - name: "Логово дезертиров, C: рация с банками"
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [deserters_den]
        expect:
          says: Разбитая рация обвешана пустыми банками
          state: {findings.components: 2, exploration_area: 1}

  - name: "Логово дезертиров, D: на 5 в лазе ранят"
    steps:
      - run: enter_room
        with: {letter: D}
        draws: [deserters_den]
        dice: [5]
        answers: [yes, milosh]
        expect:
          says: Их лаз ведёт к окраине
          state: {milosh.level.wounds: 2, trip_stage: climbing_out, known_exit: far}

  - name: "Логово дезертиров, D: на 6 лаз проходят целыми"
    steps:
      - run: enter_room
        with: {letter: D}
        draws: [deserters_den]
        dice: [6]
        answers: [yes]
        expect:
          state: {milosh.level.wounds: 0, trip_stage: climbing_out, known_exit: far}

  - name: "Логово дезертиров, D: в лаз можно не лезть"
    steps:
      - run: enter_room
        with: {letter: D}
        draws: [deserters_den]
        answers: [no]
        expect:
          state: {trip_stage: choosing_way}

  - name: "Винный погреб, A: бутылку уносят"
    steps:
      - run: enter_room
        with: {letter: A}
        draws: [wine_vault]
        answers: [keep]
        expect:
          says: Одна бутылка закатилась под стеллаж
          state: {findings.alcohol: 1}

  - name: "Винный погреб, A: бутылку выпивают"
    steps:
      - run: enter_room
        with: {letter: A}
        given: {vesna.level.misery: 2}
        draws: [wine_vault]
        answers: [drink]
        expect:
          state:
            findings.alcohol: 0
            vesna.level.misery: 1
            milosh.level.misery: 0
            vesna.level.fatigue: 1
            milosh.level.fatigue: 1

  - name: "Винный погреб, B: консервы за золото"
    steps:
      - run: enter_room
        with: {letter: B}
        given: {findings.jewelry: 1}
        draws: [wine_vault]
        answers: [yes]
        expect:
          says: Бывший официант держит здесь лавку и
          state: {findings.jewelry: 0, findings.canned_food: 3}

  - name: "Винный погреб, C: дрова ценой раны"
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [wine_vault]
        answers: [vesna]
        expect:
          says: Дубовый пресс пойдёт на дрова
          state: {vesna.level.wounds: 1, findings.wood: 3}

  - name: "Винный погреб, D: напрасный подъём"
    steps:
      - run: enter_room
        with: {letter: D}
        draws: [wine_vault]
        answers: [milosh]
        expect:
          says: Скат для бочек замурован сверху
          state: {milosh.level.fatigue: 1, trip_stage: choosing_way}

  - name: "Недостроенное метро, A: один инструмент из двух"
    steps:
      - run: enter_room
        with: {letter: A}
        draws: [metro_works]
        answers: [shovel]
        expect:
          says: В бытовке остался инструмент
          state: {findings.shovel: 1, findings.hatchet: 0}

  - name: "Недостроенное метро, B: посёлок на платформе"
    steps:
      - run: enter_room
        with: {letter: B}
        draws: [metro_works]
        answers: [120, done]
        expect:
          says: "сюжет 120"
          state: {trip_stage: choosing_way}

  - name: "Недостроенное метро, C: две детали за две усталости"
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [metro_works]
        answers: [2]
        expect:
          says: Проходческий щит можно разбирать
          state: {findings.parts: 2, vesna.level.fatigue: 2, milosh.level.fatigue: 2}

  - name: "Недостроенное метро, D: наверх налегке"
    steps:
      - run: enter_room
        with: {letter: D}
        given: {findings.wood: 3}
        draws: [metro_works]
        answers: [yes]
        expect:
          says: Триста скоб вверх по стволу
          state: {findings.wood: 2, trip_stage: climbing_out, known_exit: null}

  - name: "Недостроенное метро, D: можно остаться внизу"
    steps:
      - run: enter_room
        with: {letter: D}
        given: {findings.wood: 3}
        draws: [metro_works]
        answers: [no]
        expect:
          state: {findings.wood: 3, trip_stage: choosing_way}

  - name: "Под церковью, A: серебро ценой депрессии"
    steps:
      - run: enter_room
        with: {letter: A}
        draws: [under_church]
        answers: [yes]
        expect:
          says: Прихожане спрятали здесь утварь до лучших
          state: {findings.jewelry: 2, vesna.level.misery: 1, milosh.level.misery: 1}

  - name: "Под церковью, A: утварь можно оставить"
    steps:
      - run: enter_room
        with: {letter: A}
        draws: [under_church]
        answers: [no]
        expect:
          state: {findings.jewelry: 0}

  - name: "Под церковью, B: исповедь"
    steps:
      - run: enter_room
        with: {letter: B}
        given: {vesna.level.misery: 3}
        draws: [under_church]
        answers: [vesna]
        expect:
          says: Священник выслушает одного
          state: {vesna.level.misery: 2}

  - name: "Под церковью, C: шестерни и двойной шум"
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [under_church]
        answers: [yes]
        expect:
          says: Сюда рухнул механизм башенных часов
          state: {findings.parts: 2, exploration_area: 2}

  - name: "Под церковью, C: часы можно не трогать"
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [under_church]
        answers: [no]
        expect:
          state: {findings.parts: 0, exploration_area: 0}

  - name: "Под церковью, D: пение утешает, а шум стихает"
    steps:
      - run: enter_room
        with: {letter: D}
        given: {exploration_area: 2, milosh.level.misery: 1}
        draws: [under_church]
        answers: [milosh]
        expect:
          says: Наверху поют
          state: {exploration_area: 0, milosh.level.misery: 0}
