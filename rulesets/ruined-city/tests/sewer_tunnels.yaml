# Каждая запись каждой карты туннеля. Внизу Весна (эмпатия 7) и Милош (эмпатия 4).

modules: [sewers]
given: {vesna.whereabouts: in_sewers, milosh.whereabouts: in_sewers, trip_stage: choosing_way}

scenarios:
  - name: "Меловые стрелки, 1: круг утомляет всех"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        draws: [chalk_arrows]
        expect:
          says: Через час стрелки приводят туда же
          state: {vesna.level.fatigue: 1, milosh.level.fatigue: 1}

  - name: "Меловые стрелки, 2: свёрток ценой болезни"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [chalk_arrows]
        answers: [yes, milosh]
        expect:
          says: Стрелка указывает под воду
          state: {milosh.level.illness: 1, vesna.level.illness: 0, findings.canned_food: 1}

  - name: "Меловые стрелки, 2: можно не нырять"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [chalk_arrows]
        answers: [no]
        expect:
          state: {milosh.level.illness: 0, findings.canned_food: 0}

  - name: "Меловые стрелки, 3: без лопаты завал ранит"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [chalk_arrows]
        answers: [milosh]
        expect:
          says: Последняя стрелка уходит под рухнувшую крепь
          state: {milosh.level.wounds: 1, vesna.level.wounds: 0, findings.wood: 2}

  - name: "Меловые стрелки, 3: лопата бережёт руки и остаётся"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        given: {findings.shovel: 1}
        draws: [chalk_arrows]
        expect:
          state:
            milosh.level.wounds: 0
            vesna.level.wounds: 0
            findings.wood: 2
            findings.shovel: 1

  - name: "Меловые стрелки, 4: номер сюжета называет стол"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [chalk_arrows]
        answers: [17, condition, milosh, misery, 2, done]
        expect:
          says: "Военный дневник I: разыграйте сюжет 17"
          state: {milosh.level.misery: 2}

  - name: "Крысы, 1: от стаи откупаются едой"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        given: {findings.raw_food: 2}
        draws: [sewer_rats]
        answers: [yes]
        expect:
          says: Стая идёт следом и не даёт
          state: {findings.raw_food: 1, vesna.level.fatigue: 0}

  - name: "Крысы, 1: еду можно приберечь"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        given: {findings.raw_food: 2}
        draws: [sewer_rats]
        answers: [no]
        expect:
          state: {findings.raw_food: 2, vesna.level.fatigue: 1, milosh.level.fatigue: 1}

  - name: "Крысы, 2: на 5 кусают"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [sewer_rats]
        dice: [5]
        answers: [vesna]
        expect:
          says: Они плывут рядом и лезут на
          state: {vesna.level.illness: 1}

  - name: "Крысы, 2: на 6 обходится"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [sewer_rats]
        dice: [6]
        expect:
          state: {vesna.level.illness: 0, milosh.level.illness: 0}

  - name: "Крысы, 3: мясо ценой раны"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [sewer_rats]
        answers: [yes, vesna]
        expect:
          says: Между плитами гнездо
          state: {vesna.level.wounds: 1, findings.raw_food: 2}

  - name: "Крысы, 3: гнездо можно не трогать"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [sewer_rats]
        answers: [no]
        expect:
          state: {findings.raw_food: 0}

  - name: "Крысы, 4: улов за сигареты"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        given: {findings.cigarettes: 1}
        draws: [sewer_rats]
        answers: [yes]
        expect:
          says: Крысолов меняет улов на курево
          state: {findings.cigarettes: 0, findings.raw_food: 2, exploration_area: 0}

  - name: "Крысы, 4: без сигарет поднимается крик"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [sewer_rats]
        expect:
          state: {exploration_area: 1, findings.raw_food: 0}

  - name: "Обстрел наверху, 1: одному тревожно"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        draws: [shelling_above]
        answers: [vesna]
        expect:
          says: Сидим и считаем разрывы
          state: {vesna.level.misery: 1, milosh.level.misery: 0}

  - name: "Обстрел наверху, 2: чистая ледяная вода"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [shelling_above]
        answers: [milosh]
        expect:
          says: Перебило водопровод
          state: {milosh.level.illness: 1, findings.water: 3}

  - name: "Обстрел наверху, 3: пролом выводит неизвестно куда"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [shelling_above]
        answers: [milosh, yes]
        expect:
          says: Свод оседает
          state: {milosh.level.wounds: 1, trip_stage: climbing_out, known_exit: null}

  - name: "Обстрел наверху, 3: в пролом можно не лезть"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        given: {findings.shovel: 1}
        draws: [shelling_above]
        answers: [no]
        expect:
          state: {trip_stage: choosing_way}

  - name: "Обстрел наверху, 4: шум забыт"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        given: {exploration_area: 2}
        draws: [shelling_above]
        expect:
          says: Все
          state: {exploration_area: 0, findings.wood: 1}

  - name: "Ливень, 1: вода ценой усталости"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        draws: [downpour]
        answers: [vesna]
        expect:
          says: Под решёткой можно набрать воды
          state: {vesna.level.fatigue: 1, findings.water: 1}

  - name: "Ливень, 2: поток уносит выбранный жетон"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        given: {findings.knife: 1, findings.wood: 2}
        draws: [downpour]
        answers: [hold, wood]
        expect:
          says: Поток сбивает с ног и тянет
          state: {findings.knife: 1, findings.wood: 1, trip_stage: choosing_way}

  - name: "Ливень, 2: с пустыми руками терять нечего"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [downpour]
        answers: [hold]
        expect:
          state: {vesna.level.illness: 0, trip_stage: choosing_way}

  - name: "Ливень, 2: поток выносит к дальней локации"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [downpour]
        answers: [drift]
        expect:
          state:
            vesna.level.illness: 1
            milosh.level.illness: 1
            trip_stage: climbing_out
            known_exit: far

  - name: "Ливень, 3: овощ в оползне"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [downpour]
        answers: [vesna]
        expect:
          says: В туннель сползла чья-то грядка вместе
          state: {vesna.level.wounds: 1, findings.vegetable: 1}

  - name: "Ливень, 4: сюжет о жильцах"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [downpour]
        answers: [204, tokens, water, 1, done]
        expect:
          says: "сюжет 204"
          state: {findings.water: 1}

  - name: "Патруль, 1: ползком"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        draws: [army_patrol]
        answers: [crawl]
        expect:
          says: Над решётками стоят солдаты
          state: {vesna.level.fatigue: 1, milosh.level.fatigue: 1, exploration_area: 0}

  - name: "Патруль, 1: бегом"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        draws: [army_patrol]
        answers: [run]
        expect:
          state: {vesna.level.fatigue: 0, exploration_area: 1}

  - name: "Патруль, 2: мёрзнут все"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [army_patrol]
        expect:
          says: Луч шарит по воде
          state: {vesna.level.illness: 1, milosh.level.illness: 1}

  - name: "Патруль, 3: на 3 растяжка срабатывает"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [army_patrol]
        dice: [3]
        answers: [milosh]
        expect:
          says: Проход в завале перетянут проволокой
          state: {milosh.level.wounds: 2, findings.parts: 0}

  - name: "Патруль, 3: на 4 её снимают"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [army_patrol]
        dice: [4]
        expect:
          state: {milosh.level.wounds: 0, findings.parts: 1}

  - name: "Патруль, 4: тихую команду на 3 не слышат"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [army_patrol]
        dice: [3]
        expect:
          says: Двое с автоматами курят на развилке
          state: {findings.cigarettes: 1}

  - name: "Патруль, 4: на 2 слышат и тихую"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [army_patrol]
        dice: [2]
        answers: [done, yes]
        expect:
          says: "Противников: 2"
          state: {findings.ammo: 2, findings.cigarettes: 0}

  - name: "Патруль, 4: после одного шума слышат на 5"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        given: {exploration_area: 1}
        draws: [army_patrol]
        dice: [5]
        answers: [done, no]
        expect:
          state: {findings.ammo: 0, findings.cigarettes: 0}

  - name: "Патруль, 4: после одного шума на 6 не слышат"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        given: {exploration_area: 1}
        draws: [army_patrol]
        dice: [6]
        expect:
          state: {findings.cigarettes: 1}

  - name: "Тяжёлый воздух, 1: передний выдыхается"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        draws: [foul_air]
        answers: [vesna]
        expect:
          says: Дышать нечем
          state: {vesna.level.fatigue: 2, milosh.level.fatigue: 0}

  - name: "Тяжёлый воздух, 2: реактивы ценой болезни"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [foul_air]
        answers: [yes, vesna]
        expect:
          says: В стоке плавают заводские канистры
          state: {vesna.level.illness: 1, findings.chemicals: 2}

  - name: "Тяжёлый воздух, 2: канистру можно оставить"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [foul_air]
        answers: [no]
        expect:
          state: {findings.chemicals: 0}

  - name: "Тяжёлый воздух, 3: обход"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [foul_air]
        answers: [detour]
        expect:
          says: Под завалом шипит газ
          state: {vesna.level.fatigue: 1, milosh.level.fatigue: 1}

  - name: "Тяжёлый воздух, 3: на 3 газ вспыхивает"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [foul_air]
        dice: [3]
        answers: [squeeze]
        expect:
          state: {vesna.level.wounds: 1, milosh.level.wounds: 1}

  - name: "Тяжёлый воздух, 3: на 4 обходится"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [foul_air]
        dice: [4]
        answers: [squeeze]
        expect:
          state: {vesna.level.wounds: 0, milosh.level.wounds: 0}

  - name: "Тяжёлый воздух, 4: помочь тяжело"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [foul_air]
        answers: [vesna, yes]
        expect:
          says: Поперёк хода лежит угоревший человек
          state: {vesna.level.fatigue: 2, vesna.level.misery: 0}

  - name: "Тяжёлый воздух, 4: пройти мимо тоже"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [foul_air]
        answers: [vesna, no]
        expect:
          state: {vesna.level.fatigue: 0, vesna.level.misery: 1}

  - name: "Тропа контрабандистов, 1: крюк и пачка"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        draws: [smugglers_trail]
        expect:
          says: Крюк выходит длинный
          state: {vesna.level.fatigue: 1, milosh.level.fatigue: 1, findings.cigarettes: 1}

  - name: "Тропа контрабандистов, 2: жетон тонет, бутылка находится"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        given: {findings.knife: 1}
        draws: [smugglers_trail]
        expect:
          says: Их плот переворачивается на середине
          state: {findings.knife: 0, findings.alcohol: 1}

  - name: "Тропа контрабандистов, 3: отмычка ломается"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        given: {findings.lockpick: 1}
        draws: [smugglers_trail]
        answers: [milosh, lockpick]
        expect:
          says: Завал сложен нарочно
          state:
            milosh.level.wounds: 1
            findings.lockpick: 0
            findings.coffee: 2
            exploration_area: 0

  - name: "Тропа контрабандистов, 3: без инструмента ящик не открыть"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        given: {findings.shovel: 1}
        draws: [smugglers_trail]
        expect:
          state: {findings.coffee: 0}

  - name: "Тропа контрабандистов, 4: проводник выводит за бутылку"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        given: {findings.alcohol: 1}
        draws: [smugglers_trail]
        answers: [yes]
        expect:
          says: Проводник за бутылку выведет наверх
          state: {findings.alcohol: 0, trip_stage: climbing_out, known_exit: mid}

  - name: "Тропа контрабандистов, 4: плата за проход"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        given: {findings.wood: 2}
        draws: [smugglers_trail]
        expect:
          state: {findings.wood: 1, trip_stage: choosing_way}

  - name: "Тот, кто не дошёл, 1: кольцо ценой депрессии"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        draws: [fallen_walker]
        answers: [yes, milosh]
        expect:
          says: Он сел отдохнуть неделю назад
          state: {milosh.level.misery: 1, findings.jewelry: 1}

  - name: "Тот, кто не дошёл, 1: кольцо можно оставить"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        draws: [fallen_walker]
        answers: [no]
        expect:
          state: {findings.jewelry: 0}

  - name: "Тот, кто не дошёл, 2: заражённая вода"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [fallen_walker]
        answers: [vesna]
        expect:
          says: Тело застряло в решётке выше по
          state: {vesna.level.illness: 1}

  - name: "Тот, кто не дошёл, 3: лопата ценой раны"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [fallen_walker]
        answers: [vesna]
        expect:
          says: Он копал навстречу и не успел
          state: {vesna.level.wounds: 1, findings.shovel: 1}

  - name: "Тот, кто не дошёл, 4: бросок, равный эмпатии, даёт бинты"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [fallen_walker]
        dice: [7]
        answers: [vesna]
        expect:
          says: Женщина показывает фотографию и спрашивает
          state: {findings.bandages: 1, vesna.level.misery: 0}

  - name: "Тот, кто не дошёл, 4: бросок выше эмпатии угнетает"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [fallen_walker]
        dice: [5]
        answers: [milosh]
        expect:
          state: {findings.bandages: 0, milosh.level.misery: 1}

  - name: "Кабельная линия, 1: провода ценой усталости"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        draws: [cable_duct]
        answers: [yes]
        expect:
          says: Вдоль стены тянется мёртвый кабель
          state: {vesna.level.fatigue: 1, milosh.level.fatigue: 1, findings.components: 3}

  - name: "Кабельная линия, 1: кабель можно не резать"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        draws: [cable_duct]
        answers: [no]
        expect:
          state: {vesna.level.fatigue: 0, findings.components: 0}

  - name: "Кабельная линия, 2: жетон выпадает"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        given: {findings.water: 2}
        draws: [cable_duct]
        expect:
          says: Над водой искрит
          state: {findings.water: 1}

  - name: "Кабельная линия, 3: деталь из щита"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [cable_duct]
        answers: [milosh]
        expect:
          says: Из щебня торчит угол распределительного щита
          state: {milosh.level.wounds: 1, findings.parts: 1}

  - name: "Кабельная линия, 4: сборщик спит"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [cable_duct]
        dice: [3]
        expect:
          says: Сборщик меди считает этот ход своим
          state: {findings.components: 2}

  - name: "Кабельная линия, 4: победа даёт топор"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [cable_duct]
        dice: [1]
        answers: [done, yes]
        expect:
          says: "Противников: 1"
          state: {findings.hatchet: 1, findings.components: 0}

  - name: "Кабельная линия, 4: без победы топора нет"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [cable_duct]
        dice: [1]
        answers: [done, no]
        expect:
          state: {findings.hatchet: 0}

  - name: "Старая кладка, 1: передышка"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        given: {vesna.level.fatigue: 2}
        draws: [old_brickwork]
        answers: [vesna]
        expect:
          says: Здесь сухо и тихо
          state: {vesna.level.fatigue: 1}

  - name: "Старая кладка, 2: родник"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [old_brickwork]
        expect:
          says: Сквозь кирпич пробился родник
          state: {findings.water: 2}

  - name: "Старая кладка, 3: доски ценой раны и шума"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [old_brickwork]
        answers: [yes, milosh]
        expect:
          says: Арка держится на одной подпорке
          state: {milosh.level.wounds: 1, exploration_area: 1, findings.wood: 4}

  - name: "Старая кладка, 3: подпорку можно не трогать"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [old_brickwork]
        answers: [no]
        expect:
          state: {exploration_area: 0, findings.wood: 0}

  - name: "Старая кладка, 4: свеча утешает"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        given: {milosh.level.misery: 2}
        draws: [old_brickwork]
        answers: [milosh]
        expect:
          says: В нише горит свеча
          state: {milosh.level.misery: 1}

  - name: "Голоса, 1: эхо выматывает"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        draws: [distant_voices]
        answers: [vesna]
        expect:
          says: Кто-то зовёт на помощь
          state: {vesna.level.fatigue: 1, exploration_area: 1}

  - name: "Голоса, 2: вброд к сюжету"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [distant_voices]
        answers: [vesna, 9, done]
        expect:
          says: "сюжет 9"
          state: {vesna.level.illness: 1}

  - name: "Голоса, 3: спасённый благодарит"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [distant_voices]
        answers: [yes, milosh]
        expect:
          says: Из-под плит стучат по трубе
          state: {milosh.level.wounds: 1, findings.medicine: 1, vesna.level.misery: 0}

  - name: "Голоса, 3: стук остаётся в ушах"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [distant_voices]
        answers: [no]
        expect:
          state: {vesna.level.misery: 1, milosh.level.misery: 1, findings.medicine: 0}

  - name: "Голоса, 4: услышанная команда бежит"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        given: {exploration_area: 2, findings.wood: 1}
        draws: [distant_voices]
        dice: [8]
        expect:
          says: За стеной делят добычу
          state: {findings.wood: 0, findings.canned_food: 0}

  - name: "Голоса, 4: неуслышанная уносит консервы"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        given: {exploration_area: 2, findings.wood: 1}
        draws: [distant_voices]
        dice: [9]
        expect:
          state: {findings.wood: 1, findings.canned_food: 1}

  - name: "Стужа, 1: голод"
    steps:
      - run: enter_tunnel
        with: {number: 1}
        draws: [black_frost]
        answers: [milosh]
        expect:
          says: На сквозняке силы уходят быстро
          state: {milosh.level.hunger: 1}

  - name: "Стужа, 2: двоих на 4 лёд не держит"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [black_frost]
        dice: [4]
        expect:
          says: Сток затянуло льдом
          state: {vesna.level.illness: 1, milosh.level.illness: 1}

  - name: "Стужа, 2: двоих на 5 лёд держит"
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [black_frost]
        dice: [5]
        expect:
          state: {vesna.level.illness: 0, milosh.level.illness: 0}

  - name: "Стужа, 3: рана и шум"
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [black_frost]
        answers: [vesna]
        expect:
          says: Обломки смёрзлись
          state: {vesna.level.wounds: 1, exploration_area: 1}

  - name: "Стужа, 4: с дровами греются все"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        given: {findings.wood: 1, vesna.level.fatigue: 2, milosh.level.fatigue: 1}
        draws: [black_frost]
        answers: [yes]
        expect:
          says: У костра есть место для тех
          state: {findings.wood: 0, vesna.level.fatigue: 1, milosh.level.fatigue: 0}

  - name: "Стужа, 4: без дров идут дальше"
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [black_frost]
        answers: [milosh]
        expect:
          state: {milosh.level.fatigue: 1}
